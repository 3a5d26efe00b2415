// This folder is served as one module, which may import each name only once.

import { all, enqueue, fieldsOf, here, morph, on, toast, when } from "../app.js";

export { all, enqueue, fieldsOf, here, morph, on, toast, when };
