//! Each branch's prepared pull request message.
