//! What `check` and `fuzz` print.

use std::path::Path;

use fourge_asm::{Diagnostic, Result, Source, Style};
use fourge_isel::Output;
use fourge_isel::ir::Module;

use super::compare::{Difference, Verdict};
use super::{Finding, Job, Row, reduce};
use crate::arguments::{Call, find_function};
use crate::files;

/// The functions by the targets, with the number of inputs compared, and why any function is unchecked.
pub fn table(columns: &[(&Job, Vec<Row>)]) -> String {
    let first = columns.first().map_or(&[][..], |column| &column.1);
    let width = first.iter().map(|row| row.function.chars().count()).max().unwrap_or(0).max("inputs compared".len());
    let line = |name: &str, cells: Vec<String>| {
        format!("{name:width$}{}\n", cells.iter().map(|cell| format!("{cell:>11}")).collect::<String>())
    };
    let mut text = line(
        "inputs compared",
        columns.iter().map(|(job, _)| job.translation.machine.target.clone().unwrap_or_default()).collect(),
    );
    let mut notes = String::new();
    for (index, row) in first.iter().enumerate() {
        let rows = || columns.iter().map(|(_, rows)| &rows[index]);
        let cell = |row: &Row| match (&row.finding, row.compared) {
            (Some(_), _) => "DIFFERS".into(),
            (None, 0) => "unchecked".into(),
            (None, count) => count.to_string(),
        };
        text += &line(&row.function, rows().map(cell).collect());
        if let Some(reason) =
            rows().filter(|row| row.compared == 0 && row.finding.is_none()).find_map(|row| row.left_out.as_ref())
        {
            notes += &format!("@{} is unchecked: {reason}\n", row.function);
        }
    }
    text + &notes
}

/// The difference that `call` shows, if any.
pub fn recheck(job: &Job, call: &str) -> Result<Verdict> {
    let name = call.split('(').next().unwrap_or_default();
    let choose = |module: &Module| Ok(vec![find_function(module, name).map_err(Diagnostic::new)?.0]);
    job.with_comparer(choose, |comparer, _| {
        let call = Call::parse(comparer.module, &mut &*call).map_err(Diagnostic::new)?;
        comparer.compare(&call, job.effort.max_steps)
    })
}

/// A finding with its input, both results, the code, and a regression file, which is also written to `folder`.
pub fn finding(job: &Job, function: &str, finding: &Finding, folder: Option<&Path>) -> Result<String> {
    let mut difference = finding.difference.clone();
    let reduced = reduce::reduce(&String::from_utf8_lossy(&job.source.bytes), |text| {
        let source = Source::new(&job.source.name, text);
        // Another compiler's code stays as it is, so the function must too.
        let is_whole = || {
            job.against.is_empty()
                || body(text, function) == body(&String::from_utf8_lossy(&job.source.bytes), function)
        };
        let found = is_whole().then(|| recheck(&Job { source: &source, ..*job }, &finding.call));
        matches!(found, Some(Ok(Verdict::Differs(found))) if { difference = found.clone(); true })
    });
    let is_plain = difference.what == Difference::RESULT
        && !difference.expected.contains("undef")
        && !difference.expected.contains("0x");
    let directive = if is_plain {
        format!("CALL: {} = {}", finding.call, difference.expected)
    } else {
        format!("AGREE: {}", finding.call)
    };
    let file = format!("; TARGET: {}\n; {directive}\n{reduced}", job.translation.as_words());
    let code = match job.against {
        [] => {
            let source = Source::new(&job.source.name, &*reduced);
            crate::explain::listing(&source, &fourge_isel::explain(&source, &job.translation.options(Output::Object))?)
        }
        [object, ..] => fourge_asm::disassemble(
            &object.bytes,
            &job.translation.machine.choose_for_elf(&object.bytes)?,
            Style::Listing,
        )?,
    };
    let Difference { what, expected, actual } = &finding.difference;
    let indented = |text: &str| text.lines().map(|line| format!("    {line}\n")).collect::<String>();
    let mut text = format!(
        "\n{} differs on {}, in {what}\n  expected: {expected}\n  actual:   {}\n\nThe code:\n{}\nA regression file:\n{}",
        finding.call,
        job.translation.as_words(),
        actual.replace('\n', "\n            "),
        indented(&code),
        indented(&file),
    );
    if let Some(folder) = folder {
        let stem = Path::new(&job.source.name).file_stem().unwrap_or_default().to_string_lossy();
        let name = format!("{stem}-{function}").replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "_");
        let path = folder.join(name).with_extension("ll");
        std::fs::create_dir_all(folder)
            .map_err(|error| Diagnostic::new(format!("cannot make {}: {error}", folder.display())))?;
        files::write(&path, file.as_bytes(), false)?;
        text += &format!("Saved as {}\n", path.display());
    }
    Ok(text)
}

/// The instructions of a function, without comments and blank lines.
fn body(text: &str, function: &str) -> Option<Vec<String>> {
    let module = Module::read(text.as_bytes()).ok()?;
    let range = module.global(find_function(&module, function).ok()?.0).function()?.body.clone()?;
    let lines = text[range.start as usize..range.end as usize].lines().map(str::trim);
    Some(lines.filter(|line| !line.is_empty() && !line.starts_with(';')).map(String::from).collect())
}
