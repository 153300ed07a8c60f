//! What an agent was refused in one conversation.
