//! One character alone, speaking a line or making gestures.

use anyhow::{Result, anyhow, bail};
use bml::{Realizer, Repertoire, canonical_lexeme};
use body::Lexicon;
use render::{Offscreen, Sheets, Sitter};
use scenario::{EntityId, EntityKind, Scenario};

use super::{PreviewOptions, make_folder, rehearsal, save};
use crate::behaviour::Abilities;
use crate::content::LoadedScenario;
use crate::people::{Wardrobe, looks_on};
use crate::printer::print_line;

/// A sheet is about this wide at a scale of 1.
const SHEET_WIDTH: f32 = 1280.0;

pub fn audition(options: &PreviewOptions, loaded: LoadedScenario) -> Result<()> {
    let (who, out) = (performer(&loaded.scenario, options)?, &options.out);
    let id = loaded.scenario.entities.id(who).clone();
    let gestures: Vec<_> = options.gesture.iter().map(|name| Gesture::named(name)).collect::<Result<_>>()?;
    let Some(body) = loaded.scenario.entities[who].bodies.first().cloned() else {
        if !gestures.is_empty() {
            bail!("`{id}` is only a voice, and cannot make a gesture");
        }
        return speak(options, loaded, who).map(|_| ());
    };
    let (stage, mut wardrobe) = (loaded.scenario.stage.clone(), Wardrobe::new(loaded.checked_models()?));
    let delivery = speak(options, loaded, who)?;
    wardrobe.dress(&stage, std::slice::from_ref(&body)).into_iter().next().map_or(Ok(()), Err)?;
    let character = wardrobe.cast.get(&body).cloned().ok_or_else(|| anyhow!("`{id}` has no look to draw"))?;
    let look = looks_on(&stage).find(|(own, _)| **own == body).map(|(_, look)| look.clone());
    let sitter = Sitter { name: id.to_string(), character, look };
    let sheets = Sheets { camera: &Offscreen::new()?, scale: options.width as f32 / SHEET_WIDTH };
    if let Some(delivery) = delivery {
        let [line, lips] = sheets.line(&sitter, &delivery)?;
        save(&line, out, "line")?;
        save(&lips, out, "lips")?;
    }
    for Gesture { lexeme, element, seconds } in gestures {
        save(&sheets.performance(&sitter, &element, seconds)?, out, &lexeme.to_lowercase().replace('_', "-"))?;
    }
    Ok(())
}

/// Makes the folder, and writes the sound of the line if there is one.
fn speak(options: &PreviewOptions, loaded: LoadedScenario, who: EntityId) -> Result<Option<render::Delivery>> {
    make_folder(&options.out)?;
    let Some(text) = &options.say else { return Ok(None) };
    let path = options.out.join("line.wav");
    let delivery = rehearsal::deliver(loaded, who, text, &path)?;
    print_line(&path.display().to_string())?;
    Ok(Some(delivery))
}

fn performer(scenario: &Scenario, options: &PreviewOptions) -> Result<EntityId> {
    let Some(id) = &options.who else { return Ok(scenario.aide_of(scenario.trainee)) };
    let is_cast = |&who: &EntityId| matches!(scenario.entities[who].kind, EntityKind::Person | EntityKind::Station);
    let cast = scenario.entities.keys().filter(is_cast).map(|who| scenario.entities.id(who).as_str());
    let who = scenario.entities.find(id).filter(is_cast);
    let who = who.ok_or_else(|| anyhow!(textfile::unknown_name("character", id, cast)))?;
    if options.say.is_some() && scenario.role(who).is_none() {
        bail!("`{id}` has no `voice`, and cannot speak a line");
    }
    Ok(who)
}

struct Gesture {
    lexeme: String,
    /// In BML.
    element: String,
    seconds: f32,
}

impl Gesture {
    fn named(name: &str) -> Result<Self> {
        let (lexicon, lexeme) = (Lexicon::built_in(), canonical_lexeme(name));
        let kind = match () {
            () if lexicon.gesture(&lexeme, None, 1.0).is_some() => "gesture",
            () if lexicon.head(&lexeme).is_some() => "head",
            () if lexicon.has_face_lexeme(&lexeme) => "faceLexeme",
            () => {
                let known: Vec<_> = lexicon.lexemes().map(|it| it.to_lowercase().replace('_', "-")).collect();
                let typed = lexeme.to_lowercase().replace('_', "-");
                match textfile::did_you_mean(&typed, known.iter().map(String::as_str)) {
                    Some(meant) => bail!("unknown gesture `{name}`; did you mean `{meant}`?"),
                    None => bail!("unknown gesture `{name}`; expected one of: {}", known.join(", ")),
                }
            }
        };
        let element = format!(r#"<{kind} id="g" lexeme="{lexeme}" start="0"/>"#);
        let body = Abilities { has_target: &|_| true, has_voice: false, journeys: None };
        let block = Realizer::default().submit(&format!(r#"<bml id="audition">{element}</bml>"#), 0.0, &body).block;
        let seconds = block.ok_or_else(|| anyhow!("the gesture `{name}` cannot be timed"))?.end as f32;
        Ok(Self { lexeme, element, seconds })
    }
}
