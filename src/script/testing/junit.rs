//! Outcomes as JUnit XML, which CI services display.

use std::fmt::Write;

use super::{Outcome, Verdict};

/// A report that grows a test at a time.
#[derive(Default)]
pub struct Report {
    cases: String,
    tests: usize,
    failures: usize,
    errors: usize,
    seconds: f64,
}

impl Report {
    pub fn add(&mut self, outcome: &Outcome) {
        let seconds = outcome.took.as_secs_f64();
        self.tests += 1;
        self.seconds += seconds;
        let mut body = String::new();
        let mut element = |tag: &str, attributes: &str, text: &str| {
            if !text.is_empty() {
                let _ = writeln!(body, "      <{tag}{attributes}>{}</{tag}>", escaped(text));
            }
        };
        let problem = match &outcome.verdict {
            Verdict::Passed => None,
            Verdict::Failed(report) => Some(("failure", report, &mut self.failures)),
            Verdict::Broken(report) => Some(("error", report, &mut self.errors)),
        };
        if let Some((tag, report, count)) = problem {
            *count += 1;
            let headline = escaped(report.lines().next().unwrap_or_default());
            element(tag, &format!(" message=\"{headline}\""), report);
        }
        element("system-out", "", &outcome.output);
        let doubts = outcome.doubts.iter().map(ToString::to_string);
        let messages: Vec<_> = doubts.chain(outcome.notices.iter().cloned()).collect();
        element("system-err", "", &messages.join("\n"));
        let name = escaped(&outcome.name);
        let _ = writeln!(
            self.cases,
            "    <testcase classname=\"einstein\" name=\"{name}\" time=\"{seconds:.3}\">\n{body}    </testcase>"
        );
    }

    pub fn to_xml(&self) -> String {
        let Self {
            cases,
            tests,
            failures,
            errors,
            seconds,
        } = self;
        let totals = format!(
            "tests=\"{tests}\" failures=\"{failures}\" errors=\"{errors}\" time=\"{seconds:.3}\""
        );
        format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {totals}>\n  \
             <testsuite name=\"einstein\" {totals}>\n{cases}  </testsuite>\n</testsuites>\n"
        )
    }
}

/// XML 1.0 has no way at all to write most control characters.
fn escaped(text: &str) -> String {
    let forbidden =
        |c: char| c.is_control() && c != '\n' && c != '\t' || matches!(c, '\u{FFFE}' | '\u{FFFF}');
    let text = text.replace(forbidden, "\u{FFFD}").replace('&', "&amp;");
    text.replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
