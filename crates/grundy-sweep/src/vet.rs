//! Making a new study ready: its rule files are read, and mistakes are found before any work.

use grundy_core::{Context, Result, Setting, message, reject};
use grundy_enumerate::write::Selection;
use grundy_enumerate::{RuleFiles, Schema};
use grundy_games::resolver;
use grundy_lang::{Formula, Scope, quoted_texts};
use itertools::Itertools;

use crate::classes::STEPS_PER_NAME;
use crate::columns;
use crate::games::Games;
use crate::job::Job;
use crate::plan::Plan;
use crate::study::Study;
use crate::unit::Unit;

/// The cost of finding out whether a unit can start, in the steps of [`Context::spend`].
const STEPS_PER_TRIAL: u64 = 16;

/// Expands a new study, reads its rule files into it, and rejects what could never run.
pub(crate) fn plan(study: Study, context: &Context) -> Result<Plan> {
    let mut plan = Plan::new(study, context)?;
    plan.study.rules = gather_rules(&plan)?;
    for (index, job) in plan.study.jobs.iter().enumerate() {
        vet_job(&plan, index).map_err(|error| match plan.study.manifest {
            Some(_) => error.at(format!("job `{}`", job.name)),
            None => error,
        })?;
    }
    Ok(plan)
}

/// The study's rule files: those of its games, and those that its formulas name for `G`. With them
/// are its files of graphs.
fn gather_rules(plan: &Plan) -> Result<RuleFiles> {
    let context = &plan.context;
    let mut rules = plan.study.rules.clone();
    for (index, job) in plan.study.jobs.iter().enumerate() {
        if may_name_rule_files(job) {
            for unit in plan.units_of_job(index) {
                context.spend(STEPS_PER_NAME)?;
                rules.gather(&plan.unit(unit).spelling()?, context);
            }
        }
        for space in job.spaces() {
            rules.gather_graphs(space, context)?;
        }
        for name in job.formulas().flat_map(quoted_texts) {
            rules.gather(&name, context);
        }
    }
    Ok(rules)
}

fn may_name_rule_files(job: &Job) -> bool {
    match &job.games {
        Games::Family(pattern) => pattern.to_lowercase().contains(".game"),
        Games::List(_) => true,
    }
}

fn vet_job(plan: &Plan, index: usize) -> Result<()> {
    let job = &plan.study.jobs[index];
    let scope = scope_of_job(plan, index)?;
    for chart in &job.charts {
        chart.options().map(drop)?;
    }
    for text in job.claims_and_axes() {
        Formula::parse(text, &scope)?;
    }
    Ok(())
}

/// The names that a job's claims and charts can use.
///
/// Fails only if none of the job's units can start, since one bad game is just a failed row.
fn scope_of_job(plan: &Plan, index: usize) -> Result<Scope> {
    let units = plan.units_of_job(index);
    // The last unit has the most piles, and so all the names.
    for unit in units.clone().rev() {
        plan.context.spend(STEPS_PER_TRIAL)?;
        if let Ok(scope) = scope_of_unit(plan, unit) {
            plan.context.poll()?;
            return Ok(scope);
        }
    }
    plan.context.poll()?;
    scope_of_unit(plan, units.start)
}

/// Each fixed column of a row becomes a column of the summary.
fn admit_names_of_row(unit: &Unit) -> Result<()> {
    let parameters = unit.parameters();
    for range in unit.row.into_iter().flat_map(|row| &row.ranges) {
        let name = &range.column;
        let namesakes = parameters.iter().filter(|parameter| parameter.name == name);
        if columns::is_reserved(name) || namesakes.count() > 1 {
            reject!(
                "the summary has another column `{name}`; call a pile p1, p2, …, or name the family's parameters"
            );
        }
    }
    Ok(())
}

/// Fails if the unit cannot start.
fn scope_of_unit(plan: &Plan, number: usize) -> Result<Scope> {
    let unit = plan.unit(number);
    let game = unit.game()?;
    let Some(space) = unit.space else {
        unit.row_of(&game).map_err(|error| match unit.row {
            Some(_) => error,
            None => error.at(message![
                "to sweep tables, give ",
                Setting::Piles,
                ", ",
                Setting::Length,
                ", ",
                Setting::Sum,
                " or ",
                Setting::Graphs,
                "; for periods along rows, give ",
                Setting::Range,
                " and ",
                Setting::Periods
            ]),
        })?;
        admit_names_of_row(&unit)?;
        let names = plan.columns();
        if let Some(name) = names.iter().duplicates().next() {
            reject!("the summary has another column `{name}`; rename that parameter");
        }
        let mut scope = Schema::new(names).own_scope();
        scope.resolver = Some(resolver(unit.rules.clone(), None, unit.context));
        return Ok(scope);
    };
    let rows = unit.job.rows(&game, space, unit.rules, unit.context)?;
    Selection::new(&rows, unit.job.select())?;
    Ok(rows.scope().clone())
}
