const PATHS = {
  play: "M7 4.5v15l12-7.5z",
  pause: "M8 5v14M16 5v14",
  stop: "M6 6h12v12H6z",
  skip: "M5 5v14l10-7zM19 5v14",
  check: "M5 12.5l4.5 4.5L19 7.5",
  cross: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  ring: "M12 5a7 7 0 100 14 7 7 0 000-14z",
  warning: "M12 4L2.5 20h19zM12 10v4.5M12 17.3v.2",
  more: "M7 9.5l5 5 5-5",
  down: "M12 5v14M6 13l6 6 6-6",
  up: "M12 19V5M6 11l6-6 6 6",
  turnLeft: "M9 5L4.5 9.5 9 14M5 9.5h8a6 6 0 016 6V19",
  turnRight: "M15 5l4.5 4.5L15 14M19 9.5h-8a6 6 0 00-6 6V19",
  people: "M9 4.5a3.5 3.5 0 100 7 3.5 3.5 0 000-7zM2.5 19.5a6.5 5 0 0113 0M15.5 4.8a3.5 3.5 0 010 6.4M18 15a6 5 0 013.5 4.5",
  page: "M6 3h12v18H6zM9.5 8h5M9.5 12h5M9.5 16h3",
  leave: "M10 4H5v16h5M10 12h10M16 8l4 4-4 4",
  left: "M19 12H5M11 6l-6 6 6 6",
  right: "M5 12h14M13 6l6 6-6 6",
  centre: "M12 7a5 5 0 100 10 5 5 0 000-10zM12 3v4M12 17v4M3 12h4M17 12h4",
  expand: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  pin: "M12 21c4-4.5 6.5-7.7 6.5-11a6.5 6.5 0 00-13 0c0 3.3 2.5 6.5 6.5 11zM12 9.9v.2",
  bookmark: "M7 4h10v16l-5-4-5 4z",
  microphone: "M9 6a3 3 0 016 0v5a3 3 0 01-6 0zM5.5 11a6.5 6.5 0 0013 0M12 17.5V21",
  sound: "M4 9.5v5h3.5L12 19V5L7.5 9.5zM15.5 9a4.5 4.5 0 010 6M18.2 6a8.5 8.5 0 010 12",
  power: "M12 3.5V12M7.3 6.5a7.5 7.5 0 109.4 0",
  tablet: "M6 3h12v18H6zM11 18h2",
  library: "M5 4v16M10 4v16M14.5 5l5 14.5",
  upload: "M12 15V4M7.5 8.5L12 4l4.5 4.5M5 15v5h14v-5",
  download: "M12 4v11M7.5 10.5L12 15l4.5-4.5M5 15v5h14v-5",
};

export type IconName = keyof typeof PATHS;

export const Icon = ({ name }: { name: IconName }) => (
  <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d={PATHS[name]} />
  </svg>
);
