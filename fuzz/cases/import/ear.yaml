speakers:
- {channel: 3, names: LFE1, position: {az: 45, el: 0}, gain_linear: 0.5}
- {channel: 0, names: [M+030, left], position: {az: 28.5, el: 2, r: 2.1}}
- {channel: 1, names: UH-110}
