import type { KeyGroups } from "../shared/keys-sheet";

export const KEY_GROUPS: KeyGroups = {
  "The run": [
    ["Esc", "Emergency stop, even while typing"],
    ["P", "Start, pause or resume"],
    ["X", "Set up for the next trainee"],
    ["?", "These keys"],
  ],
  Cues: [
    ["1 to 0", "Fire the cue with that number"],
    ["G", "Fire the next cue now"],
    ["H", "Hold or release all cues"],
    ["F", "Find a cue"],
  ],
  Voices: [
    ["L", "Listen to the room"],
    ["Hold K", "Talkback to the trainee"],
    ["R", "Type a radio call"],
    ["Hold V", "Speak as the chosen station"],
    ["/", "Type the trainee's words"],
    ["Hold T", "Open the trainee's microphone"],
  ],
  Wizard: [
    ["W", "Wizard mode on or off"],
    ["A", "Approve the waiting words"],
    ["C", "Correct them"],
    ["D", "Discard them"],
    ["M", "Show the next mind"],
    ["O", "Take it over, or hand it back"],
  ],
  "For the review": [
    ["B", "Bookmark this moment"],
    ["N", "Write a note"],
    ["Shift 1–5", "Rate this moment"],
  ],
  "Getting about": [
    ["Tab", "The next control"],
    ["Enter", "Send a field, or leave an empty one"],
    ["Arrows", "Change tabs, or move the map"],
    ["+ −", "Zoom the map"],
  ],
};
