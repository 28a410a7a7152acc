import { emptiedMain, pageData } from "../../../reports/pages/browser.js";
import { Dashboard } from "./Dashboard.js";
import "../../../reports/pages/shell.css";
import "./dashboard.css";
import "./review.css";
import { render } from "preact";

render(<Dashboard page={pageData()} />, emptiedMain());
