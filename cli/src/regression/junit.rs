//! The results in JUnit's XML format.

use super::Report;
use crate::markup::escape;

/// One suite, with a case for each file.
pub fn document(reports: &[Report]) -> String {
    let case = |report: &Report| {
        let failure = |error: &fourge_asm::Diagnostic| {
            format!("    <failure message=\"{}\">{}</failure>\n", escape(error.message()), escape(&error.render(false)))
        };
        let failures: String = report.failures.iter().map(failure).collect();
        let (name, time) = (escape(&report.path.to_string_lossy()), report.time.as_secs_f64());
        format!("  <testcase classname=\"fourge\" name=\"{name}\" time=\"{time:.3}\">\n{failures}  </testcase>\n")
    };
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuite name=\"fourge\" tests=\"{}\" failures=\"{}\">\n{}</testsuite>\n",
        reports.len(),
        reports.iter().filter(|report| !report.failures.is_empty()).count(),
        reports.iter().map(case).collect::<String>()
    )
}
