// This file keeps node_modules out of the parent module.
module webtest
