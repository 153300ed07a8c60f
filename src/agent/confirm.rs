//! The confirm flow: whether a denied text is refused, left to the user or let through.

use crate::error::Result;
use crate::policy::Mode;
use crate::store::retries::{self, Attempt, Fingerprint, Slot};

/// What becomes of one target's denied text. The strictest is the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Outcome {
    /// The agent sent the identical text again.
    Kept,
    /// The target was refused as often as the table allows.
    GaveWay,
    Asked,
    Refused,
}

/// A target that has a denied finding.
pub(super) struct Case {
    slot: Slot,
    text: Fingerprint,
    refusals: u32,
    pub outcome: Outcome,
}

impl Case {
    /// `mode` is `Ask` only where the user can be asked.
    pub fn open(slot: Slot, text: &str, mode: Mode, max_retries: u32) -> Self {
        let text = Fingerprint::of(text.as_bytes());
        let last = slot.read();
        let refusals = last.as_ref().map_or(0, |last| last.refusals);
        let repeated = last.is_some_and(|last| last.text == text);
        let outcome = match mode {
            Mode::Confirm if repeated => Outcome::Kept,
            _ if refusals >= max_retries => Outcome::GaveWay,
            // A record with no refusals is of a text that has been let through.
            _ if repeated && refusals == 0 => Outcome::GaveWay,
            Mode::Ask => Outcome::Asked,
            Mode::Confirm | Mode::Deny => Outcome::Refused,
        };
        Self {
            slot,
            text,
            refusals,
            outcome,
        }
    }
}

/// Records what became of an action. A target waits as it is while another holds the action back.
pub(super) fn record<'a>(cases: impl Iterator<Item = &'a Case>, action: Outcome) -> Result<()> {
    for case in cases {
        let refusals = match (case.outcome, action) {
            (Outcome::Refused, _) => case.refusals + 1,
            (_, Outcome::Kept | Outcome::GaveWay) => 0,
            (_, Outcome::Asked | Outcome::Refused) => continue,
        };
        let text = case.text.clone();
        case.slot.write(&Attempt { refusals, text })?;
    }
    retries::sweep();
    Ok(())
}
