//! Who a visitor is: names, passwords and the tokens in cookies.

mod name;
mod password;
mod token;

pub use name::{Name, TypedName, looks, search_key};
pub use password::{PasswordHash, Passwords};
pub use token::{Token, TokenHash};
