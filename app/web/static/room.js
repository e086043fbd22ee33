// Every view works without these scripts. With them, a control changes the page in place, a word opens beside its
// poem, a list can be searched, and files can be dropped.
import "./updating.js";
import "./controls.js";
import "./words.js";
import "./finding.js";
import "./sending.js";
