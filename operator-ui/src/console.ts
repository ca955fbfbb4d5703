import { h, render } from "preact";

import { App } from "./console/app";
import { part } from "./dom";

render(h(App, {}), part("page"));
