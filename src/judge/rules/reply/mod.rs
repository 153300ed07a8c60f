//! The rules of the group reply that need code.
