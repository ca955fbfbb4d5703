//! The layouts of the EBU's renderer (EAR) and of the IEM plug-ins. Both count azimuth to the left, as a venue does.

use venue::{LOUDSPEAKER_DISTANCE_M, Loudspeaker, MAX_CHANNELS, TRIM_DB};

use crate::Fault;
use crate::draft::Draft;
use crate::fields::Fields;

struct Entry {
    label: String,
    /// From 0.
    channel: f64,
    /// None for a subwoofer.
    angles_deg: Option<[f64; 2]>,
    distance_m: Option<f64>,
    gain: f64,
}

pub(crate) fn read_ear(root: &Fields) -> Result<Draft, Fault> {
    let mut draft = Draft::default();
    for speaker in root.list("speakers") {
        let names: Vec<_> = speaker.list("names").iter().map(Fields::text).collect();
        let position = speaker.get("position");
        let angles_deg = match &position {
            _ if names.iter().any(|name| name.to_uppercase().starts_with("LFE")) => None,
            Some(position) => Some(position.numbers(["az", "el"])?),
            None => {
                let nominal = names.iter().find_map(|name| nominal_angles_deg(name));
                Some(
                    nominal
                        .ok_or_else(|| speaker.fault("has no `position`, and no name such as M+030 that gives one"))?,
                )
            }
        };
        let entry = Entry {
            label: names.join(", "),
            channel: speaker.number("channel")?,
            angles_deg,
            distance_m: position.and_then(|position| position.get("r")).map(|r| r.as_number()).transpose()?,
            gain: speaker.number_or("gain_linear", 1.0)?,
        };
        add(&mut draft, &speaker, entry)?;
    }
    finish(draft)
}

/// From a label of ITU-R BS.2051: a layer, and an azimuth.
fn nominal_angles_deg(label: &str) -> Option<[f64; 2]> {
    let (layer, azimuth) = label.split_at(label.find(['+', '-'])?);
    let layers = [("B", -30.0), ("M", 0.0), ("U", 30.0), ("UH", 45.0), ("T", 90.0)];
    let (_, elevation_deg) = layers.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(layer))?;
    Some([f64::from(azimuth.replace("SC", "15").parse::<i16>().ok()?), elevation_deg])
}

pub(crate) fn read_iem(root: &Fields) -> Result<Draft, Fault> {
    let mut draft = Draft::default();
    for speaker in root.need("LoudspeakerLayout")?.list("Loudspeakers") {
        let entry = Entry {
            label: String::new(),
            channel: speaker.number("Channel")? - 1.0,
            angles_deg: Some(speaker.numbers(["Azimuth", "Elevation"])?),
            distance_m: speaker.get("Radius").map(|radius| radius.as_number()).transpose()?,
            gain: speaker.number_or("Gain", 1.0)?,
        };
        if speaker.flag("IsImaginary")? == Some(true) {
            draft
                .notes
                .push(format!("`{}` is imaginary, and is left out: the panner fills holes by itself", speaker.path));
        } else {
            add(&mut draft, &speaker, entry)?;
        }
    }
    finish(draft)
}

fn add(
    draft: &mut Draft,
    source: &Fields,
    Entry { label, channel, angles_deg, distance_m, gain }: Entry,
) -> Result<(), Fault> {
    if channel.fract() != 0.0 || !(0.0..MAX_CHANNELS as f64).contains(&channel) {
        return Err(source
            .fault(format!("is not on one of the {MAX_CHANNELS} channels; EAR counts them from 0, and IEM from 1")));
    } else if draft.loudspeakers.iter().any(|(other, _)| other.channel == Some(channel as usize)) {
        return Err(source.fault("is on the same channel as an earlier one"));
    }
    let mut note = |cause: String| draft.notes.push(format!("`{}` {cause}", source.path));
    if gain == 0.0 {
        note("has a gain of 0, and is left out".into());
        return Ok(());
    } else if gain < 0.0 {
        note("has a negative gain, whose change of polarity is not used".into());
    }
    let gain_db = 20.0 * gain.abs().log10() as f32;
    let trim_db = (gain_db.clamp(*TRIM_DB.start(), *TRIM_DB.end()) * 100.0).round() / 100.0;
    if !TRIM_DB.contains(&gain_db) {
        note(format!("has a gain of {gain_db:.1} dB, which is limited to {trim_db}"));
    }
    let distance_m = distance_m.map(|metres| metres as f32);
    if let Some(metres) = distance_m.filter(|metres| !LOUDSPEAKER_DISTANCE_M.contains(metres)) {
        note(format!("is {metres} m away, which is out of range and not used"));
    }
    let [azimuth_deg, elevation_deg] = angles_deg.unwrap_or_default().map(|angle| angle as f32);
    let loudspeaker = Loudspeaker {
        subwoofer: angles_deg.is_none(),
        channel: Some(channel as usize),
        distance_m: distance_m.filter(|metres| LOUDSPEAKER_DISTANCE_M.contains(metres)),
        trim_db,
        ..Loudspeaker::at(azimuth_deg, elevation_deg)
    };
    draft.loudspeakers.push((loudspeaker, label));
    Ok(())
}

fn finish(mut draft: Draft) -> Result<Draft, Fault> {
    draft.loudspeakers.sort_by_key(|(loudspeaker, _)| loudspeaker.channel);
    let first_m = draft.loudspeakers.first().ok_or("it lists no loudspeakers")?.0.distance_m;
    if draft.loudspeakers.iter().any(|(loudspeaker, _)| loudspeaker.distance_m != first_m) {
        draft.notes.push(
            "nearer loudspeakers are delayed and turned down; if the room does that already, remove each `distance`"
                .into(),
        );
    }
    Ok(draft)
}
