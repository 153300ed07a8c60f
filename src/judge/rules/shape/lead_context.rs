//! `lead-context`: a description with no opening paragraph, or one that opens on the defect.

use super::section;
use super::template::Template;
use crate::judge::Context;
use crate::text::{Block, Role, span_of};

pub(crate) fn check(cx: &mut Context<'_>) {
    let opens = |block: &&Block<'_>| {
        let is_structure = matches!(block.role, Role::Item(_) | Role::Cell | Role::Code)
            || section::is_heading(block);
        !block.collapsed && (is_structure || section::is_paragraph(block))
    };
    let Some(first) = section::body(cx.document).iter().find(opens) else {
        return;
    };
    let fault = match first
        .sentences()
        .next()
        .filter(|_| section::is_paragraph(first))
    {
        None => (first.span, "This description has no opening paragraph."),
        Some(sentence)
            if cx.list("defect").is_in(sentence) && !cx.list("outcome").is_in(sentence) =>
        {
            (span_of(sentence), "This description opens on the defect.")
        }
        Some(_) => return,
    };
    let template = Template::of(cx);
    if !(template.holds(first) || (section::is_heading(first) && template.is_elsewhere())) {
        cx.explain(fault.0, fault.1).whole();
    }
}
