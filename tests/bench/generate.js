// node generate.js OPS: prints a module of many kernels, with about that many ops.

import { MODULES } from "./modules.js";

process.stdout.write(MODULES["many functions"](Number(process.argv[2])));
