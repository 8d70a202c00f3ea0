//! What a sweep is asked to do. A folder stores this, so it must need no other file.

use std::path::{Path, PathBuf};

use grundy_core::words::shell_word;
use grundy_core::{Goal, Message, Play, Setting, given, message};
use grundy_enumerate::RuleFiles;
use grundy_games::Bounds;
use grundy_games::rule_file_in;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::games::Games;
use crate::job::{Budget, Job};
use crate::sought::Sought;

/// The jobs of a sweep, with the text of every file that they come from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Study {
    /// The heading of its report.
    pub title: String,
    /// What the user named: a family, or the path of a list or of a manifest.
    pub source: String,
    /// The text of the manifest, if there was one.
    pub manifest: Option<String>,
    pub jobs: Vec<Job>,
    pub rules: RuleFiles,
}

impl Study {
    /// The folder that its paths start from: that of its manifest or list, or else the current one.
    pub(crate) fn home(&self) -> &Path {
        let source = Path::new(&self.source);
        let is_rule_file = rule_file_in(&self.source).is_some();
        match source.parent() {
            Some(folder) if source.is_file() && !is_rule_file => folder,
            _ => Path::new(""),
        }
    }

    /// Where the files that it was made from would be.
    pub(crate) fn source_files(&self) -> impl Iterator<Item = PathBuf> {
        let own = Some(PathBuf::from(&self.source)).filter(|source| source.is_file());
        let rule_files = self.rules.texts().map(|(path, _)| self.home().join(path));
        own.into_iter().chain(rule_files)
    }

    /// What its source holds, if that is a manifest or a list.
    pub(crate) fn source_text(&self) -> Option<String> {
        match (&self.manifest, &self.jobs.first()?.games) {
            (Some(text), _) => Some(text.clone()),
            (None, Games::List(names)) => Some(names.join("\n") + "\n"),
            (None, Games::Family(_)) => None,
        }
    }

    /// The first way in which `other` is not the same sweep.
    ///
    /// Budgets do not count, and neither does the path of a manifest or a list.
    pub(crate) fn difference(&self, other: &Self) -> Option<Message> {
        let same_jobs = self.jobs.len() == other.jobs.len()
            && std::iter::zip(&self.jobs, &other.jobs).all(|(own, its)| own.is_same_work(its));
        if !same_jobs {
            return Some(message!["its jobs are those of `", other.invocation(), "`"]);
        }
        // Only the files that both have are compared: older folders lack those that only `G` names.
        if self.rules.contradicts(&other.rules) {
            return Some(message!["it was made with a different text of a rule file"]);
        }
        None
    }

    /// Whether any of its jobs does.
    pub(crate) fn seeks_quotients(&self) -> bool {
        self.jobs.iter().any(|job| job.sought == Sought::Quotients)
    }

    /// Whether any of its jobs has a budget of work.
    pub(crate) fn counts_work(&self) -> bool {
        self.jobs.iter().any(|job| job.budget.work.is_some())
    }

    /// How to ask for this study: its source, and the settings that the source does not give.
    pub(crate) fn invocation(&self) -> Message {
        let mut settings = Vec::new();
        if let Some(budget) = self.common_budget() {
            settings.extend(budget.max.map(|max| given(Setting::Max, max).into()));
            let seconds = budget.seconds.map(|limit| given(Setting::Seconds, limit));
            settings.extend(seconds.map(Message::from));
            settings.extend(budget.work.map(|work| given(Setting::Work, work).into()));
            settings.extend(
                budget
                    .max_order
                    .map(|order| given(Setting::MaxOrder, order).into()),
            );
        }
        if let ([job], None) = (&self.jobs[..], &self.manifest) {
            settings.extend(settings_of(job));
        }
        let start = message!["grundy sweep ", shell_word(&self.source)];
        settings
            .into_iter()
            .fold(start, |words, setting| words.then(" ").then(setting))
    }

    /// The budget that a request can restate. With a manifest, that is the part which its searches agree on.
    fn common_budget(&self) -> Option<Budget> {
        if self.manifest.is_none() {
            return self.jobs.first().map(|job| job.budget);
        }
        let searches = self.jobs.iter().filter(|job| job.seeks_periods());
        let budgets = searches.map(|job| job.budget).collect_vec();
        Some(Budget {
            max: common(&budgets, |budget| budget.max),
            seconds: common(&budgets, |budget| budget.seconds),
            memory: None,
            max_order: common(&budgets, |budget| budget.max_order),
            work: common(&budgets, |budget| budget.work),
        })
    }
}

/// The limit that all `budgets` agree on, if there is one.
fn common<T: PartialEq>(budgets: &[Budget], limit: impl Fn(&Budget) -> Option<T>) -> Option<T> {
    budgets.iter().map(limit).all_equal_value().ok().flatten()
}

/// The settings of a request that gives `job`, apart from its budget.
fn settings_of(job: &Job) -> Vec<Message> {
    let mut settings = job.spaces().iter().map(Bounds::message).collect_vec();
    if let Some((first, last)) = job.along_rows.first().zip(job.along_rows.last()) {
        let mut all = first.clone();
        for (range, end) in all.ranges.iter_mut().zip(&last.ranges) {
            range.span.high = end.span.high;
        }
        settings.extend([all.message(), Setting::Periods.into()]);
    }
    if job.goal == Goal::Outcomes {
        settings.push(Setting::Outcomes.into());
    }
    if job.sought == Sought::Quotients {
        settings.push(Setting::Quotients.into());
    } else if job.play == Play::Misere {
        settings.push(Setting::Misere.into());
    }
    for claim in &job.claims {
        settings.push(given(Setting::Claim, claim).into());
    }
    settings
}
