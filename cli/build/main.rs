//! Compiles the common parts of the built-in runtime for every target, and says how the binary is linked.

mod placement;

use std::path::PathBuf;

use fourge_asm::Machine;

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=build");
    placement::choose();

    let mut table = String::from("&[\n");
    for machine in Machine::all() {
        let members = fourge_isel::runtime::prebuild(machine).unwrap_or_else(|error| panic!("{error}"));
        for (member, object) in members {
            let (target, object) = (machine.name(), object.escape_ascii());
            table += &format!("    Prebuilt {{ target: {target:?}, member: {member:?}, object: b\"{object}\" }},\n");
        }
    }
    let folder = PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets it"));
    std::fs::write(folder.join("runtime.rs"), table + "]\n")
}
