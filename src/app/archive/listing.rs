//! Many runs at once: the list with its search, one trainee's progress, and a class.

use std::collections::BTreeMap;
use std::time::Duration;

use debrief::{RunSummary, Verdict};
use protocol::Id;
use recording::Person;
use remote::{Refusal, Route};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Library;

/// After this long, a list is given with the recordings that have been read so far.
const PATIENCE: Duration = Duration::from_millis(700);
const USUAL_LIMIT: usize = 100;

#[derive(Deserialize, JsonSchema)]
struct Search {
    /// Words that must all occur in the trainee, class, scenario, variant, outcome, date or name.
    search: Option<String>,
    /// A trainee's id.
    trainee: Option<String>,
    class: Option<String>,
    scenario: Option<String>,
    /// In UTC: `2031-04-05`, or `2031-04-05T09:30:00`.
    since: Option<String>,
    /// Likewise. That day or second is included.
    until: Option<String>,
    verdict: Option<Verdict>,
    ending: Option<Id>,
    /// The most runs to give: 100 unless told.
    limit: Option<usize>,
}

#[derive(Serialize, JsonSchema)]
struct Listing {
    /// The newest first.
    runs: Vec<RunSummary>,
    /// How many fit the search, whatever the limit.
    found: usize,
    /// How many recordings have yet to be read. Ask again for those.
    unread: usize,
    /// What is wrong with each file that cannot be opened, by name.
    unreadable: BTreeMap<String, String>,
    /// These three are of the whole library.
    people: Vec<Person>,
    /// Titles by name.
    scenarios: BTreeMap<String, String>,
    /// Headlines by id.
    endings: BTreeMap<Id, String>,
}

#[derive(Deserialize, JsonSchema)]
struct OfTrainee {
    /// A trainee's id.
    trainee: String,
}

#[derive(Deserialize, JsonSchema)]
struct OfClass {
    /// Without it, everyone.
    class: Option<String>,
}

pub fn routes(library: &Library) -> Vec<Route> {
    let progress = |library: &Library, OfTrainee { trainee }| Ok(debrief::progress(&library.all_runs(), &trainee));
    let class = |library: &Library, OfClass { class }| Ok(debrief::class_tables(&library.all_runs(), class.as_deref()));
    vec![
        Route::get("/recordings", "The runs that fit a search", library.answering(list)),
        Route::get("/recordings/progress", "A trainee's runs of each scenario", library.answering(progress)),
        Route::get("/recordings/class", "A class's table for each scenario", library.answering(class)),
    ]
}

fn list(library: &Library, search: Search) -> Result<Listing, Refusal> {
    search.check_dates()?;
    let holdings = library.holdings(PATIENCE);
    let (mut people, mut scenarios, mut endings) = (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
    // The oldest first, so that the newest wording stands.
    for run in holdings.runs.iter().rev() {
        people.extend(run.person.clone().map(|person| (person.id.clone(), person)));
        scenarios.insert(run.scenario.clone(), run.title.clone());
        endings.extend(run.ending.clone().zip(run.headline.clone()));
    }
    let mut people: Vec<Person> = people.into_values().collect();
    people.sort_by_key(|person| person.name.to_lowercase());

    let mut runs: Vec<RunSummary> = holdings.runs.into_iter().filter(|run| search.fits(run)).collect();
    let (found, unread, unreadable) = (runs.len(), holdings.unread, holdings.unreadable.into_iter().collect());
    runs.truncate(search.limit.unwrap_or(USUAL_LIMIT));
    Ok(Listing { runs, found, unread, unreadable, people, scenarios, endings })
}

impl Search {
    fn check_dates(&self) -> Result<(), Refusal> {
        const PATTERN: &[u8] = b"0000-00-00T00:00:00Z";
        let fits = |(byte, &wanted): (u8, &u8)| if wanted == b'0' { byte.is_ascii_digit() } else { byte == wanted };
        let is_date = |text: &str| [10, 19, 20].contains(&text.len()) && text.bytes().zip(PATTERN).all(fits);
        match self.since.iter().chain(&self.until).find(|text| !is_date(text)) {
            Some(text) => Err(Refusal::Invalid(format!("{text:?} is not like 2031-04-05 or 2031-04-05T09:30:00"))),
            None => Ok(()),
        }
    }

    fn fits(&self, run: &RunSummary) -> bool {
        let (person, started) = (run.person.as_ref(), &run.started);
        let class = person.and_then(|person| person.class.as_ref());
        self.trainee.as_ref().is_none_or(|id| person.is_some_and(|person| person.id == *id))
            && self.class.as_ref().is_none_or(|wanted| class == Some(wanted))
            && self.scenario.as_ref().is_none_or(|scenario| *scenario == run.scenario)
            && self.since.as_ref().is_none_or(|since| started >= since)
            && self.until.as_ref().is_none_or(|until| started <= until || started.starts_with(until))
            && self.verdict.is_none_or(|verdict| verdict == run.verdict)
            && (self.ending.is_none() || self.ending == run.ending)
            && self.search.as_ref().is_none_or(|words| has_words(run, words))
    }
}

fn has_words(run: &RunSummary, words: &str) -> bool {
    let mut fields = vec![&*run.recording, &run.scenario, &run.title, &run.started, run.verdict.words()];
    fields.extend([run.variant.as_deref(), run.ending.as_deref(), run.headline.as_deref()].into_iter().flatten());
    if let Some(Person { id, name, class }) = &run.person {
        fields.extend([id, name].into_iter().chain(class).map(String::as_str));
    }
    let text = fields.join("\n").to_lowercase();
    words.to_lowercase().split_whitespace().all(|word| text.contains(word))
}
