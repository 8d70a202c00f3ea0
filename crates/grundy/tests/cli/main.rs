//! The program as its users run it.

mod check;
mod faults;
mod files;
mod founding;
mod guess;
mod language;
mod limits;
mod losses;
mod manual;
mod methods;
mod period;
mod plot;
mod published;
mod release;
mod report;
mod rules;
mod run;
mod solve;
mod soundness;
mod sweep;
mod table;
mod theorem;
