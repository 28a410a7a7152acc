import { emptiedMain, pageData } from "../browser.js";
import { Dashboard } from "./Dashboard.js";
import "../shell.css";
import "./dashboard.css";
import "./review.css";
import { render } from "preact";

render(<Dashboard page={pageData()} />, emptiedMain());
