//! `grundy classify`

use clap::Args;
use grundy_core::Setting;

use super::answer::{Answer, Status};
use super::flags::Call;
use super::source::{SpaceArgs, claim_of};
use crate::Result;

#[derive(Args)]
pub struct ClassifyArgs {
    /// A name from `grundy games`, or a rule file
    game: String,
    /// Test only the positions of which this is true
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    filter: Option<String>,
    #[command(flatten)]
    space: SpaceArgs,
}

impl ClassifyArgs {
    pub fn run(&self, call: &Call) -> Result<Answer> {
        let mut table = self.space.table(&call.game(&self.game)?, call)?;
        if let Some(text) = &self.filter {
            table = table.filter(&claim_of(Setting::Filter, text)?);
        }
        let classification = table.classify(&call.settings)?;
        let status = match classification.checked() {
            0 => Status::Undecided,
            _ => Status::Done,
        };
        Ok(Answer::of(classification).with_status(status))
    }
}
