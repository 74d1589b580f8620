/** Names that mean something to HTML, XML, JavaScript, a spreadsheet, a file system or QString::arg. */
export const oddNames = [
    "</script><b id=markup>&amp;<!--",
    "]]><i id=markup a='1' b=\"2\">",
    "=1+1",
    "+1",
    "-1",
    "@SUM(A1)",
    " \u0085=1",
    "\tx\n=1\r",
    '"a,b;c"',
    "a\u2028b\u2029c",
    "a\u0001\u001b\u007f\ufffeb",
    "/etc/x\\y:z",
    "__proto__",
    "constructor",
    "%1 $& ${x}",
    "a — b · ü 🔥",
];
