import { pageData } from "../../shared/page/dom.js";
import { BrowserUI } from "./BrowserUI.js";
import { coachFor } from "./coach.js";

new BrowserUI(pageData()).start(coachFor);
