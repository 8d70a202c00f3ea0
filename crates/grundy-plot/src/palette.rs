//! The colours that the inks of a figure stand for.
//!
//! The default ones differ in lightness as well as in hue, so they survive print in grey.

use std::fmt::{self, Display};
use std::str::FromStr;

use colorous::Gradient;
use grundy_core::{Error, Result, reject, words};
use itertools::Itertools;

use crate::figure::{Ink, Level, Ramp};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Colour(pub [u8; 3]);

// The report's `sequence.js` has the first four too. The orange is Okabe and Ito's vermilion.
const NAVY: Colour = Colour([0x12, 0x43, 0x6d]);
const ORANGE: Colour = Colour([0xd5, 0x5e, 0x00]);
const PALE_GREY: Colour = Colour([0xec, 0xec, 0xec]);
const PALE_YELLOW: Colour = Colour([0xf2, 0xdc, 0x7c]);
const MID_GREY: Colour = Colour([0x8c, 0x8c, 0x8c]);
const LIGHT_GREY: Colour = Colour([0xcc, 0xcc, 0xcc]);

/// For a few values. Their lightness is 13 or so apart, with a gap for that of the orange, and
/// the first few are the farthest apart.
const CLASSES: [Colour; MOST_CLASSES - 1] = [
    Colour([0xfb, 0xf0, 0x9a]),
    Colour([0x5e, 0x2d, 0x8c]),
    Colour([0x9c, 0xcb, 0xee]),
    Colour([0x10, 0x10, 0x10]),
    Colour([0x52, 0xb5, 0x6b]),
    Colour([0x1f, 0x66, 0xb0]),
    Colour([0x5a, 0x10, 0x18]),
];
/// More values than this get a scale of colours.
pub(crate) const MOST_CLASSES: usize = 8;

/// The scales that can be asked for by name.
const SCALES: [(&str, Gradient); 6] = [
    ("viridis", colorous::VIRIDIS),
    ("cividis", colorous::CIVIDIS),
    ("magma", colorous::MAGMA),
    ("plasma", colorous::PLASMA),
    ("inferno", colorous::INFERNO),
    ("blues", colorous::BLUES),
];
const GREY: [&str; 4] = ["grey", "gray", "greys", "grays"];
/// On a pale ground, this much of the light end of a scale is left out.
const TOO_LIGHT: f64 = 0.3;
/// A cell with any marked position is at least this far from the ground towards the accent.
const FAINTEST: f64 = 0.15;

/// A dot in a lighter colour would not show on white.
const LIGHTEST_DOT: f64 = 200.0;
/// With only two colours given, the values go this far from the second towards the first.
const NEAREST_TO_ACCENT: f64 = 0.7;

impl Colour {
    pub const WHITE: Self = Self([0xff; 3]);
    pub const BLACK: Self = Self([0; 3]);

    /// From 0 to 255, as it prints in grey (ITU-R BT.601).
    fn lightness(self) -> f64 {
        let [red, green, blue] = self.0.map(f64::from);
        0.299 * red + 0.587 * green + 0.114 * blue
    }

    /// Black or white, whichever reads better on it.
    pub fn for_text(self) -> Self {
        if self.lightness() > 127.0 {
            Self::BLACK
        } else {
            Self::WHITE
        }
    }

    fn towards(self, other: Self, share: f64) -> Self {
        Self(std::array::from_fn(|part| {
            let (from, to) = (f64::from(self.0[part]), f64::from(other.0[part]));
            (from + share * (to - from)).round() as u8
        }))
    }
}

impl Display for Colour {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(out, "#{red:02X}{green:02X}{blue:02X}")
    }
}

/// The colours of one picture.
#[derive(Clone, Debug, Default)]
pub(crate) enum Palette {
    #[default]
    Standard,
    /// The standard one, with another scale for values.
    Scale(Gradient),
    Grey,
    /// The user's own, for the values in order. There are at least two.
    List(Vec<Colour>),
}

impl FromStr for Palette {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim().to_lowercase();
        if GREY.contains(&text.as_str()) {
            return Ok(Self::Grey);
        }
        if let Some((_, gradient)) = SCALES.iter().find(|(name, _)| *name == text) {
            return Ok(Self::Scale(*gradient));
        }
        let colour = |name: &str| match name.trim().parse::<svgtypes::Color>() {
            Ok(colour) => Ok(Colour([colour.red, colour.green, colour.blue])),
            Err(_) => reject!(
                "there is no colour `{}`; give colours such as navy,white or #d55e00, \
                 or one of the scales grey, {}",
                words::shortened(name),
                SCALES.iter().map(|(name, _)| name).join(", ")
            ),
        };
        let mut colours: Vec<Colour> = text.split(',').map(colour).try_collect()?;
        if colours.len() == 1 {
            colours.push(PALE_GREY);
        }
        Ok(Self::List(colours))
    }
}

impl Palette {
    pub fn colour(&self, ink: Ink) -> Colour {
        match (ink, self) {
            (Ink::Accent, Self::List(colours)) => colours[0],
            (Ink::Accent, Self::Grey) => Colour::BLACK,
            (Ink::Accent, _) => ORANGE,
            (Ink::Main, Self::List(colours)) if colours[1].lightness() < LIGHTEST_DOT => colours[1],
            (Ink::Main, Self::Grey | Self::List(_)) => MID_GREY,
            (Ink::Main, _) => NAVY,
            (Ink::Ground, Self::List(colours)) => colours[1],
            (Ink::Ground | Ink::Pale, _) => PALE_GREY,
            (Ink::Band, Self::Grey | Self::List(_)) => LIGHT_GREY,
            (Ink::Band, _) => PALE_YELLOW,
            (Ink::Class { rank, of }, _) => self.class(rank.into(), of.into()),
            (Ink::Scaled(ramp, level), _) => self.scaled(ramp, level),
        }
    }

    /// The colour of one of `count` values, none of which has the accent.
    fn class(&self, rank: usize, count: usize) -> Colour {
        let share = rank as f64 / count.saturating_sub(1).max(1) as f64;
        match self {
            Self::Standard if count <= CLASSES.len() => {
                let by_lightness =
                    |a: &&Colour, b: &&Colour| b.lightness().total_cmp(&a.lightness());
                *CLASSES[..count]
                    .iter()
                    .sorted_by(by_lightness)
                    .nth(rank)
                    .expect("a rank is below its count")
            }
            Self::List(colours) if count < colours.len() => colours[rank + 1],
            _ => self.along(share),
        }
    }

    fn scaled(&self, ramp: Ramp, level: Level) -> Colour {
        let share = level.share();
        match ramp {
            Ramp::Full => self.along(share),
            Ramp::Density => {
                let strength = FAINTEST + (1.0 - FAINTEST) * share;
                self.colour(Ink::Ground)
                    .towards(self.colour(Ink::Accent), strength)
            }
            Ramp::OnPale => {
                let darkness = TOO_LIGHT + (1.0 - TOO_LIGHT) * share;
                let darkens = self.along(0.0).lightness() > self.along(1.0).lightness();
                self.along(if darkens { darkness } else { 1.0 - darkness })
            }
        }
    }

    /// The colour at this share of the way along its scale.
    fn along(&self, share: f64) -> Colour {
        match self {
            Self::Standard => Colour(colorous::VIRIDIS.eval_continuous(share).into_array()),
            Self::Scale(gradient) => Colour(gradient.eval_continuous(share).into_array()),
            // Black is kept for the accent.
            Self::Grey => Colour([0xf4; 3]).towards(Colour([0x48; 3]), share),
            Self::List(colours) => match colours[..] {
                [accent, ground] => ground.towards(accent, NEAREST_TO_ACCENT * share),
                _ => {
                    let others = &colours[1..];
                    let place = share * (others.len() - 1) as f64;
                    let before = (place as usize).min(others.len() - 2);
                    others[before].towards(others[before + 1], place - before as f64)
                }
            },
        }
    }
}
