import { pageData } from "../../shared/page/browser.js";
import { BrowserUI } from "./BrowserUI.js";

new BrowserUI(pageData()).start();
