//! How the field's types are written in a sweep's files. Each module is for serde's `with`.

/// The play, as the boolean `misere`.
pub(crate) mod misere {
    use grundy_core::Play;
    use serde::{Deserialize, Deserializer, Serializer};

    pub(crate) fn serialize<S: Serializer>(play: &Play, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_bool(*play == Play::Misere)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Play, D::Error> {
        Ok(match bool::deserialize(from)? {
            true => Play::Misere,
            false => Play::Normal,
        })
    }
}

/// The goal, as the boolean `outcomes`.
pub(crate) mod outcomes {
    use grundy_core::Goal;
    use serde::{Deserialize, Deserializer, Serializer};

    pub(crate) fn serialize<S: Serializer>(goal: &Goal, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_bool(*goal == Goal::Outcomes)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Goal, D::Error> {
        Ok(match bool::deserialize(from)? {
            true => Goal::Outcomes,
            false => Goal::Values,
        })
    }
}

/// What a job seeks, as the boolean `quotients`.
pub(crate) mod quotients {
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::sought::Sought;

    pub(crate) fn serialize<S: Serializer>(sought: &Sought, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_bool(*sought == Sought::Quotients)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Sought, D::Error> {
        Ok(match bool::deserialize(from)? {
            true => Sought::Quotients,
            false => Sought::Periods,
        })
    }
}

/// A period, if there is one, as `[preperiod, period, saltus]`.
pub(crate) mod period {
    use grundy_core::heap::period::Period;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub(crate) fn serialize<S: Serializer>(
        found: &Option<Period>,
        out: S,
    ) -> Result<S::Ok, S::Error> {
        let numbers = found.map(|found| [found.preperiod, found.period, found.saltus]);
        numbers.serialize(out)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Option<Period>, D::Error> {
        let numbers = Option::<[u64; 3]>::deserialize(from)?;
        Ok(numbers.map(|[preperiod, period, saltus]| Period {
            preperiod,
            period,
            saltus,
        }))
    }
}
