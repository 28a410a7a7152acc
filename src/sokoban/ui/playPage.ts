import { pageData } from "../../shared/reports/pages/browser.js";
import { BrowserUI } from "./BrowserUI.js";

new BrowserUI(pageData()).start();
