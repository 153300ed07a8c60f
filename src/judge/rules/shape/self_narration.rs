//! `self-narration`: the process in place of the change.

use super::section;
use super::template::Template;
use crate::judge::{Context, Hit};

pub(crate) fn check(cx: &mut Context<'_>) {
    let template = Template::of(cx);
    let mut reported = None;
    for hit in cx.hits {
        let sentence = Some(hit.sentence.as_ptr());
        let applies = hit.pattern.tag != "count" || leads_into_list(cx, hit);
        if applies && reported != sentence && !template.holds(hit.block) {
            cx.report_hit(hit);
            reported = sentence;
        }
    }
}

/// Whether the hit's sentence ends its paragraph, and a list comes next.
fn leads_into_list(cx: &Context<'_>, hit: &Hit<'_>) -> bool {
    let body = section::body(cx.document);
    let next = body.get(body.partition_point(|block| block.span.start <= hit.block.span.start));
    section::is_paragraph(hit.block)
        && hit
            .block
            .sentences()
            .last()
            .is_some_and(|last| last.as_ptr() == hit.sentence.as_ptr())
        && next.is_some_and(|next| next.item().is_some())
}
