//! `absolute`: never, always or nobody about the past or about people.

use std::cell::LazyCell;

use crate::judge::{Context, Hit};

pub(crate) fn check(cx: &mut Context<'_>) {
    let (scene, hedge, history) = (**cx, cx.list("hedge"), cx.list("history"));
    let cites_history = LazyCell::new(|| {
        scene.sentences().any(|(_, sentence)| {
            history.is_in(sentence) || sentence.iter().any(|token| is_commit_id(token.text))
        })
    });
    let is_unchecked = |hit: &&Hit<'_>| hit.pattern.tag != "past" || !*cites_history;
    let sweeping = cx
        .hits
        .chunk_by(|a, b| std::ptr::eq(a.sentence, b.sentence))
        .filter(|hits| !hedge.is_in(hits[0].sentence))
        .flatten()
        .find(is_unchecked);
    if let Some(hit) = sweeping {
        cx.report_hit(hit);
    }
}

fn is_commit_id(text: &str) -> bool {
    let id = text.trim_matches('`');
    id.len() >= 7 && id.bytes().all(|byte| byte.is_ascii_hexdigit())
}
