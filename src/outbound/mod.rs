//! Scrubs, clips and composes text that a bot is about to post.
