use textfile::unknown_name;

use crate::Scenario;

/// Puts whoever stands in the room in this role, and readies the written one to be played by its agent.
pub fn cast_trainee(scenario: &mut Scenario, role: Option<&str>) -> Result<(), String> {
    let (lead, aide_s_voice) = (scenario.lead, scenario.role(scenario.aide).map(|role| role.voice.clone()));
    if let Some(own) = scenario.entities[lead].role.as_mut() {
        if own.voice.is_empty() {
            own.voice = aide_s_voice.unwrap_or_default();
        }
        if own.briefing.is_empty() {
            own.briefing.clone_from(&scenario.briefing);
        }
    }
    let Some(role) = role else { return Ok(()) };
    let is_on_stage = |&who: &_| scenario.is_character(who) && !scenario.entities[who].hidden;
    let Some(trainee) = scenario.entities.find(role).filter(is_on_stage) else {
        let roles = scenario.entities.keys().filter(is_on_stage).map(|who| scenario.entities.id(who).as_str());
        return Err(unknown_name("role", role, roles));
    };
    if trainee != lead {
        scenario.trainee = trainee;
        // The drive ends at the written role's place.
        scenario.arrival = None;
        if let Some(own) = scenario.role(trainee).filter(|own| !own.briefing.is_empty()) {
            scenario.briefing = own.briefing.clone();
        }
        scenario.suggestions.clear();
    }
    Ok(())
}
