//! `fourge explain`: each instruction beside the IR and the rule that it came from.

mod page;

use std::path::PathBuf;

use fourge_asm::{Result, Source};
use fourge_isel::Explanation;

use crate::build::Translation;
use crate::check::suitable;
use crate::files;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  fourge explain module.ll --html module.html")]
pub struct Arguments {
    /// Textual LLVM IR
    input: PathBuf,
    /// Writes one page with every target that the input suits, side by side
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    #[command(flatten)]
    translation: Translation,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let source = arguments.translation.read_ir(&arguments.input)?;
    let explain = |translation: &Translation| fourge_isel::explain(&source, &translation.options(Default::default()));
    let Some(path) = &arguments.html else {
        return files::print(listing(&source, &explain(&arguments.translation)?).as_bytes());
    };
    let columns = suitable(&source, &arguments.translation)?
        .into_iter()
        .map(|translation| Ok((translation.as_words(), explain(&translation)?)));
    files::write(path, page::page(&source, &columns.collect::<Result<Vec<_>>>()?).as_bytes(), false)
}

/// The size of a function, in words.
fn size(function: &Explanation) -> String {
    format!(
        "{} instructions, {} bytes",
        function.lines.iter().map(|line| line.instructions).sum::<usize>(),
        function.bytes
    )
}

/// The functions as text in columns: the code, the target's remark, the rule and the IR.
pub fn listing(source: &Source, functions: &[Explanation]) -> String {
    let text = String::from_utf8_lossy(&source.bytes);
    let ir: Vec<&str> = text.lines().collect();
    let mut out = String::new();
    for function in functions {
        out += &format!("{}: {}\n", function.name, size(function));
        let widest =
            |width: fn(&fourge_isel::ExplainedLine) -> usize| function.lines.iter().map(width).max().unwrap_or(0);
        let [code_width, remark_width, rule_width] =
            [widest(|line| line.text.len().min(60)), widest(|line| line.remark.len()), widest(|line| line.rule.len())];
        let mut shown = None;
        for line in &function.lines {
            let number = line.ir_line.filter(|&number| shown.replace(number) != Some(number));
            let ir = number.map_or(String::new(), |number| format!("{number}: {}", ir[number - 1].trim()));
            out += format!("{:code_width$}  {:remark_width$}  {:rule_width$}  {ir}", line.text, line.remark, line.rule)
                .trim_end();
            out.push('\n');
        }
        out.push('\n');
    }
    out
}
