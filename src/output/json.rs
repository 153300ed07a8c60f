//! The JSON contract: one array, of findings or of rules.

use serde::Serialize;

use crate::error::{Explain, Result};

/// One item a line, so that the array also reads well in a log and under `grep`.
pub(crate) fn array(items: impl IntoIterator<Item = impl Serialize>) -> Result<String> {
    let mut json = String::from("[");
    let mut gap = "\n";
    for item in items {
        let item =
            serde_json::to_string(&item).explain("cannot write JSON", "Report this as a bug.")?;
        json.extend([gap, &item]);
        gap = ",\n";
    }
    Ok(json + if gap == "\n" { "]" } else { "\n]" })
}
