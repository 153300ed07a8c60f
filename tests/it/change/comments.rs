//! Comments are held against the whole new file, and only the added ones answer.

use super::denying;

#[test]
fn a_new_comment_is_held_against_old_code() {
    let rule = "comment-restates";
    let repo = denying(rule);
    repo.write("cache.py", "clear_cache()\n")
        .commit("Clear the cache");
    repo.write("cache.py", "# Clear the cache\nclear_cache()\n")
        .stage();
    assert_eq!(repo.check(&[]).places(rule), ["cache.py:1:3"]);
    repo.commit("Label the call");
    assert_eq!(repo.check(&["main.."]).places(rule), ["cache.py:1:3"]);

    repo.write("cache.py", "# Clear the cache\nclear_cache(force=True)\n")
        .stage();
    repo.check(&[]).ok().omits(rule);
}

#[test]
fn old_labels_make_no_series_with_a_new_one() {
    let rule = "comment-steps";
    let old = "# Load the rows\nrows = a()\n\n# Parse the rows\nb(rows)\n\n";
    let new = format!("{old}# Save the rows\nc(rows)\n");
    let repo = denying(rule);
    repo.write("job.py", old).commit("Add the job");
    repo.write("job.py", &new).stage();
    repo.check(&[]).ok().omits(rule);
    repo.commit("Save the rows");
    assert_eq!(repo.check(&["main.."]).places(rule).len(), 3);
}
