//! The files that a report is written as. In each, what an adapter said stays text.

mod html;
mod junit;
mod markdown;
mod sections;
pub(super) mod words;

use std::path::Path;

use super::report::Report;
use crate::files;

/// A report leaves the adapter's command out, since it can hold a secret.
pub(super) const ANY_ADAPTER: &str = " -- YOUR-ADAPTER";

pub(super) const EXTENSIONS: &[&str] = &["json", "xml", "md", "html"];

pub(super) fn write(report: &Report<'_>, path: &Path) -> anyhow::Result<()> {
    let content = match files::extension(path).as_str() {
        "xml" => junit::document(report)?,
        "md" => markdown::page(report),
        "html" => html::page(report),
        _ => files::json(&report.stored())?,
    };
    files::write_report(path, &content)
}
