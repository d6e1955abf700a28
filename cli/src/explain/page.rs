//! The page of `explain --html`, which needs nothing but itself.

use fourge_asm::Source;
use fourge_isel::Explanation;

use crate::markup::escape;

/// A line that lights up with the others that come from the same line of IR.
fn row(ir_line: Option<usize>, code: &str, note: &str) -> String {
    let link = ir_line.map_or(String::new(), |number| format!(" data-line=\"{number}\" tabindex=\"0\""));
    format!("<div{link}><code>{}</code><i>{}</i></div>\n", escape(code), escape(note))
}

fn column(title: &str, body: &str) -> String {
    format!("<section><h2>{}</h2><div class=\"lines\">\n{body}</div></section>\n", escape(title))
}

/// The IR and each target's code, side by side.
pub fn page(source: &Source, targets: &[(String, Vec<Explanation>)]) -> String {
    let ir: String = (1..)
        .zip(String::from_utf8_lossy(&source.bytes).lines())
        .map(|(number, line)| row(Some(number), &format!("{number:3}  {line}"), ""))
        .collect();
    let function = |function: &Explanation| {
        let rows = function
            .lines
            .iter()
            .map(|line| row(line.ir_line, &line.text, format!("{} {}", line.remark, line.rule).trim()));
        format!("<h3>{} <i>{}</i></h3>\n{}", escape(&function.name), super::size(function), rows.collect::<String>())
    };
    let target = |(name, functions): &(String, Vec<Explanation>)| {
        let bytes: u64 = functions.iter().map(|function| function.bytes).sum();
        column(&format!("{name}: {bytes} bytes"), &functions.iter().map(function).collect::<String>())
    };
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{}</title>\n<style>\n{}</style>\n<main>\n{}{}</main>\n<script>\n{}</script>\n</html>\n",
        escape(&source.name),
        include_str!("page.css"),
        column(&source.name, &ir),
        targets.iter().map(target).collect::<String>(),
        include_str!("page.js"),
    )
}
