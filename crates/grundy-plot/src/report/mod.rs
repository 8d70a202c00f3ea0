//! One HTML file that needs no server or network.
//!
//! All data travels as JSON, and the script puts it in the page as text, never
//! as markup. Rows are turned into JSON as they come, since that is their
//! smallest form. The page's own HTML, style and script are in `web/`.

mod json;
mod listing;
mod page;

pub use crate::provenance::report_command;
pub use listing::{Listing, MOST_ROWS};
pub use page::{Detail, Page, Stretch};
