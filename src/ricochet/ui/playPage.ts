import { pageData } from "../../shared/page/dom.js";
import { BrowserUI } from "./BrowserUI.js";
import { COACH } from "./coach.js";

new BrowserUI(pageData()).start(() => COACH);
