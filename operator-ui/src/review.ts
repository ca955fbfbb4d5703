import { h, render } from "preact";

import { App } from "./review/app";

const page = document.getElementById("page");
if (page) render(h(App, {}), page);
