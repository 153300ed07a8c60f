//! Where a long text is cut.

use concise_git::outbound::{Style, clip, clip_bare};

#[test]
fn a_text_within_its_budget_is_untouched() {
    for text in [
        "",
        "Short.\n",
        "\u{65e5}\u{672c}\u{8a9e}\u{3002}\u{65e5}\u{672c}",
    ] {
        assert_eq!(clip(text, 6), text);
    }
}

#[test]
fn the_sentence_or_block_in_progress_is_finished() {
    for (text, budget, kept) in [
        ("One two. Three four. Five.", 11, "One two. Three four."),
        ("One two. Three four. Five.", 8, "One two."),
        ("See e.g. v1.2 now. Next.", 5, "See e.g. v1.2 now."),
        (
            "See [a. B](https://example.com/a.B) now. Next.",
            6,
            "See [a. B](https://example.com/a.B) now.",
        ),
        ("Run `a. B` now. Next.", 6, "Run `a. B` now."),
        ("**One. Two.** Three.", 3, "**One. Two.**"),
        (
            "A.\n\n```\nx. Y\n\nz\n```\n\nB.",
            9,
            "A.\n\n```\nx. Y\n\nz\n```",
        ),
        (
            "One.\n\n## Two\n\nThree. Four.",
            9,
            "One.\n\n## Two\n\nThree.",
        ),
        (
            "| a | b |\n|---|---|\n| c | d |\n| e | f |",
            22,
            "| a | b |\n|---|---|\n| c | d |",
        ),
        ("- One\n- Two\n- Three", 8, "- One\n- Two"),
    ] {
        assert_eq!(clip_bare(text, budget), kept);
    }
}

#[test]
fn the_mark_shows_only_a_real_cut_and_never_joins_a_fence() {
    assert_eq!(clip("One two three.", 4), "One two three.");
    assert_eq!(clip("One two. Three.", 4), "One two. ...");
    assert_eq!(clip("```\ncode\n```\n\nMore.", 6), "```\ncode\n```\n\n...");
}

#[test]
fn an_endless_sentence_is_cut_between_words_and_outside_links() {
    assert_eq!(clip(&"word ".repeat(200), 12), "word word ...");
    let link = format!("See [{}](https://example.com)", "word ".repeat(200));
    assert_eq!(clip_bare(&link, 50), "See");
}

#[test]
fn an_endless_fence_is_cut_between_lines_and_closed() {
    let fence = format!("````sh\n{}````", "line\n".repeat(200));
    assert_eq!(clip_bare(&fence, 19), "````sh\nline\nline\n````");
    let nested = format!("- ~~~\n{}  ~~~", "  line\n".repeat(200));
    assert_eq!(clip_bare(&nested, 16), "- ~~~\n  line\n  ~~~");
}

#[test]
fn a_text_without_spaces_is_cut_between_whole_characters() {
    assert_eq!(clip_bare(&"\u{65e5}".repeat(999), 3), "\u{65e5}".repeat(3));
    assert_eq!(clip_bare(&"ae\u{301}".repeat(999), 5), "ae\u{301}a");
    let family = "\u{1f468}\u{200d}\u{1f469}\u{200d}\u{1f467}";
    assert_eq!(clip_bare(&family.repeat(999), 12), family.repeat(2));
}

#[test]
fn a_title_is_not_finished_past_what_github_takes() {
    let title = Style::default().title(&"word ".repeat(60));
    assert_eq!(title, "word ".repeat(28).trim_end());
}
