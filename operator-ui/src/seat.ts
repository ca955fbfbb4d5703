import { h, render } from "preact";

import { App } from "./seat/app";
import { part } from "./dom";

render(h(App, {}), part("page"));
