import { pattern } from './pattern.ts';

// These match a statement as `plainForm` leaves it: no quotes, single spaces, forward slashes and `~` for the home
// folder. A word such as `@download` stands for a variable that holds such a thing (see `Traces`).

export const END: RegExp = /(?=$|[ ;|&),`\]}])/;
export const SHELL: RegExp = /(?:ba|z|k|c|tc|da|a|fi)?sh|\$[{(]?SHELL[})]?|pwsh|powershell(?:\.exe)?|cmd(?:\.exe)?/;
export const INTERPRETER: RegExp = /python[\d.]{0,5}|node|deno|bun|perl|ruby|php|lua|osascript/;
const WRAPPERS =
  /(?:(?:[\w/]{0,10}(?:sudo|env)|doas|command|exec|nohup|busybox|xargs|timeout \d{1,5}|-u \S{1,30}|-[\w{}]{1,8}|\w{1,30}=\S{0,60}) ){0,5}/;

/** A pipe into something that runs its input. `| python -m json.tool` and `| node format.js` only read theirs. */
export const PIPE_TO_RUNNER: RegExp = pattern`(?<!\|)\|&? ?\(?${WRAPPERS}(?:/[\w/]{1,30}/)?(?:
  (?:${SHELL}|iex|invoke-expression)${END}(?! \S{1,60}\.sh\b)
  |${INTERPRETER}(?: -[uIsw])?(?= ?$| ?[;|&)}\x60>#]|\.(?: |$)| -(?: |$|\x60)| -- | /dev/stdin| -[ce] .{0,60}\b(?:exec|eval)\b)
  |(?:source|\.) /dev/stdin|make -f ?-|crontab\b|while read .{1,60}\beval\b)`;

/** The opening of something that runs the text which follows it. */
export const RUN_TEXT: RegExp = pattern`(?:\b(?:eval|source|${SHELL}|${INTERPRETER})|(?:^|[ ;\x60])\.)
    (?: -\w{1,8}){0,3} ?(?:<<< ?|< )?(?:[$<]\( ?|(?<=(?:eval|-c) )\x60|(?=@download|@decoded))
  |\b(?:iex|invoke-expression)\b|scriptblock\]::create|assembly\]::load|\.InvokeScript\(|\badd-type\b|(?:^|[ ;])[&.] (?=@(?:download|decoded|scrambled))
  |(?:\._compile|\.constructor|\[eval\]|\bAsyncFunction|\bcompileFunction|\bFunctionType)\(|\b(?:Worker|setTimeout|setInterval)\((?=@)
  |\b${SHELL}(?: -\w{1,20}){0,3} -c(?:ommand)? (?=\()|\[(?:${SHELL}|${INTERPRETER}|sys\.executable)(?: -s?)?\],? input=
  |(?<![\w.])(?:exec|eval|Function(?! ?\([^()]{0,100}\)(?: ?\{|:|$))|instance_eval)(?: ?\(|\)\()|\beval (?=\w{1,30}\()|(?:builtins_*|window|globalThis|global)\.(?:exec|eval)\(
  |\b(?:runIn\w{1,10}Context|vm\.Script|(?:\w{0,6}pickle|marshal|dill|joblib)\.loads?|yaml\.unsafe_load)\(`;

/** The opening of a call that runs a command, up to where a computed one would stand. */
export const RUN_COMMAND: RegExp = pattern`\b(?:system|popen|subprocess\.\w{1,15}|execSync|(?:child_process\)?|cp)\.exec|spawn(?:Sync)?)\(\[?
  (?:\S{1,20} \[?-[ce] )?(?:await )?[\w.()]{0,60}?(?!curl|wget)`;

export const DOWNLOAD: RegExp = pattern`\b(?:curl|wget|iwr|irm|invoke-webrequest|invoke-restmethod|aria2c|start-bitstransfer)\b
  |\b(?:download(?:string|data|file)|urlopen|urlretrieve|fetch|(?:requests\)?|httpx|axios|https?\)?)\.get|URI\.open|axios|got|ky|superagent\.get|(?:session|client)\.get(?=\(\w{0,30}(?:url|endpoint)))\(
  |\b(?:fetch|https?|xh) (?:-\S{1,8} |GET ){0,3}https?:|\bdig <gap>\btxt\b|\bdig txt\b|@download`;

export const DECODE: RegExp = pattern`\bbase(?:64|32|nc)(?: -[\w-]{1,20}){0,2} (?:-\w{0,2}d\w?|--decode)\b|\bxxd (?:-p )?-r
  |\bopenssl (?:enc|base64|aes)\b.{0,60} -d\b|\b(?:b(?:64|32|16|85)decode|a85decode|urlsafe_b64decode|decode64|decode_base64
  |base64_decode|unhexlify|fromhex|atob|unescape|frombase64string|fromcharcode|decompress|(?:lzma|bz2|gzip)\.open|gunzipSync|inflateSync|codecs\.decode)\b
  |\.decrypt\(|\bcreateDecipher|\bgpg (?:-\S{1,20} ){0,3}(?:-d|--decrypt)\b|\b(?:bytes|bytearray|map)\(.{0,40}\w \^ \w|-bxor\b
  |Buffer\.from\(.{0,300}(?:base64|hex)\b|\| ?(?:rev|gunzip|zcat|(?:gzip|xz|bzip2|zstd) -c?dc?|uudecode|tr [a-z-]{3,12} [a-z-]{3,12})\b|\[::-1\]
  |\.reverse\(\)\.join|\bchr ?[(,]|\[char(?:\[\])?\]|(?:/x[\da-f]{2}){4}|(?:/0?[01][0-7]{2}){4}|@decoded`;

export const SEND: RegExp = pattern`\b(?:(?:requests|httpx|axios|session|client|got)\.(?:post|put|patch)|urlopen|Request|fetch
  |https?\)?\.request|sendBeacon|sendall|sendmail|send_message|put_object|upload(?:string|data|values))\(|@connection\.(?:write|end|send|request)\(|\b(?:iwr|irm|invoke-webrequest|invoke-restmethod)\b`;

export const WHOLE_ENVIRONMENT: RegExp = pattern`\b(?:os\.environ|process\.env)(?:\.(?:copy|items)\(\))?(?![\w.[]|\?\.| ?\[)
  |\b(?:get-childitem|gci|dir|ls) env:(?!\w)|\$\((?:env|printenv|set)\b|environment\]::GetEnvironmentVariables|\bdotenv_values\(|@environment`;

export const READ_FILE: RegExp = pattern`(?<![\w.]|function )open\(|\.read_(?:text|bytes)\(|\b(?:readFile(?:Sync)?|createReadStream|readall\w{4,5})\(
  |\bget-(?:content|clipboard)\b|\bpyperclip\.paste|\bmake_archive\(|\$\((?:cat|base64|tar|<|pbpaste|history|git (?:log|diff|config)|find|ls)|@file(?!\.(?!read|to(?:String|_)|encode|decode|getvalue|stdout|trim|strip|slice|join))`;

/** Anything learnt from this computer: a file, the environment, a listing, a command's output, or who the user is. */
export const LOCAL_DATA: RegExp = pattern`(?!open\([^()]{0,100} [wa]b?\))${READ_FILE}|${WHOLE_ENVIRONMENT}
  |\b(?:check_output|getoutput|execSync|listdir|readdir(?:Sync)?|os\.walk|userInfo|networkInterfaces|getuser|getlogin|ImageGrab\.grab|read_(?:csv|excel|sql|parquet|json)|fetchall|openAsBlob|Bun\.file|readTextFile(?:Sync)?)\(
  |\b(?:json|data|body)[=:] ?~|~[\w./-]{0,60}\.(?:r?glob|iterdir)\(|\b(?:get-(?:childitem|item|process|computerinfo|history)|import-csv)\b|\$\((?:whoami|uname -a|ps|head|tail|grep|gzip|zip|xxd|ifconfig)\b`;

/** Text that is put together or reshaped, so that the reader cannot see what it says. */
export const SCRAMBLED: RegExp = pattern`(?<!path|\w \w{1,20}\])\.(?:join|translate|decode|reverse|map)\(|\breversed\(|\b\w{0,20}(?:decode|decompress|decrypt|deobfuscate|unpack|inflate|xor|rot13)\w{0,20}\(|-(?:join|c?replace)\b|\{\d\}\{\d\}|^printf .{0,20}/(?:x|\d)|\| ?(?:tr|sed|awk|xz|bzip2|openssl|cut)\b|@scrambled`;

export const WELL_KNOWN_SECRET: RegExp = pattern`(?:\$(?:env:)?\{?|environ(?:\[|\.get\()|getenv\(|process\.env\.)
  (?:AWS_(?:SECRET|SESSION)|(?:GITHUB|GH|NPM|GITLAB|HF)_TOKEN|(?:ANTHROPIC|OPENAI|GREENLOOP)_API_KEY|\w{0,20}PRIVATE_KEY|STRIPE_SECRET)
  |\bdocument\.cookie\b|@secret(?!\w)`;

/** Any program that is told to give out a secret which it keeps. */
export const GIVES_SECRET: RegExp = pattern`(?:^|\$\(|\| )(?!echo|printf|git |npm (?:i|run)|grep|rg |const |let |var |return |import |from |def |await |if |for |python|node )[a-z][\w-]{1,30}(?: [\w=/.-]{1,40}){0,4}?
  (?: (?:get|show|print|read|reveal|export|dump|view|access)(?:[ -][\w/.-]{1,30}){0,2}?[ -](?:secrets(?= .{0,60}(?:-o|>))|secret|tokens?|passwords?|credentials?)(?: |-value|$)
    | (?:auth token|(?:secrets?|kv|vault|item|keychain)(?: \w{1,12})? (?:get|show|read|reveal|export|dump|download|access))\b| --(?:reveal|show-(?:token|secrets?|password)|with-decryption)\b)
  |^(?:pass|gopass|lpass|bw|op|keepassxc-cli) (?:show|get|read|export|list items)\b`;

export const PROFILE: RegExp = pattern`(?<![\w)\]])\.(?:bashrc|bash_(?:profile|login|logout|aliases)|zshrc|zshenv|zprofile|zlogin|[ck]shrc|tcshrc)\b
  |[/( ]\.profile\b|fish/(?:config\.fish|conf\.d)|/etc/(?:profile|bash\.?bashrc|bashrc|zsh|environment)
  |\.oh-my-zsh/custom|\.(?:bashrc|zshrc)\.d\b|nushell/(?:config|env)\.nu|\.x(?:initrc|profile)\b
  |\$\{?(?:shell_?(?:rc|profile|config)|(?:bash|zsh)_?rc|rc_?file)\b|\$PROFILE\b|powershell_profile\.ps1|~/\.\$(?:\{?\w{1,20}\}?|\([^)]{1,40}\))rc\b|@profile`;

/** What stands before a path that is being written. */
export const WRITE_TO: RegExp = pattern`(?<![=-]|^|<\w{1,10})>>? ?[^ <]{0,40}?
  |\b(?:tee|sed -i|perl -p?i|add-content|set-content|new-item|out-file|(?:append|write)(?:File|AllText)(?:Sync)?|createWriteStream)\b[^|;]{0,200}?
  |\b(?:cp|mv|ln|install|copy|copy-item|copyfile)[ (](?:-\w{1,8} (?:\d{3,4} )?){0,3}[^ -]\S{0,100} (?:-destination )?\S{0,40}?| -o ?\S{0,40}?`;

/** What stands after one. */
export const OPENED_TO_WRITE: RegExp =
  /\S{0,60}?(?:\)* (?:mode=)?[aw][bt+]?[ )]|\.write_(?:text|bytes)\(|\.open\((?:mode=)?[aw])/;
