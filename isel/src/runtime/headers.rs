//! What clang needs in order to compile C against the runtime.

use fourge_asm::{FloatAbi, Machine};

use crate::target::backend;

const HEADERS: &[(&str, &str)] = &[
    ("assert.h", include_str!("../../runtime/include/assert.h")),
    ("ctype.h", include_str!("../../runtime/include/ctype.h")),
    ("errno.h", include_str!("../../runtime/include/errno.h")),
    ("math.h", include_str!("../../runtime/include/math.h")),
    ("setjmp.h", include_str!("../../runtime/include/setjmp.h")),
    ("stdio.h", include_str!("../../runtime/include/stdio.h")),
    ("stdlib.h", include_str!("../../runtime/include/stdlib.h")),
    ("string.h", include_str!("../../runtime/include/string.h")),
    ("unistd.h", include_str!("../../runtime/include/unistd.h")),
];

/// What clang needs in order to compile C for a machine and the runtime.
pub struct CEnvironment {
    pub flags: Vec<String>,
    /// The name and the text of each header.
    pub headers: Vec<(&'static str, String)>,
}

impl CEnvironment {
    /// The environment for `machine`.
    pub fn of(machine: Machine) -> Self {
        let backend = backend(machine.architecture);
        let usual =
            ["-nostdlibinc", "-fno-pic", "-fno-math-errno", "-fno-stack-protector", "-fno-asynchronous-unwind-tables"];
        let mut flags = vec![format!("--target={}", machine.target().triple), "-Wno-option-ignored".into()];
        flags.extend(usual.iter().chain(backend.clang_flags()).map(|&flag| flag.to_owned()));
        if machine.family().abis.iter().any(|abi| abi.float.is_some()) {
            flags.push(format!("-mabi={}", machine.abi_name()));
        } else if machine.float_abi == FloatAbi::Soft {
            flags.push("-msoft-float".into());
        }
        let headers = HEADERS.iter().map(|&(name, text)| (name, text.to_owned())).chain(backend.headers());
        Self { flags, headers: headers.collect() }
    }
}
