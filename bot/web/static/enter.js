/** Exchange a link's secret for a cookie. It comes after the #, so that no log or preview has it. */

import { one } from "./dom.js";

one("[name=secret]", HTMLInputElement).value = location.hash.slice(1);
history.replaceState(null, "", location.pathname);
one("form", HTMLFormElement).submit();
