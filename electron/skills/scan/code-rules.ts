import type { ScanRule } from '#shared/domain/skill-scan.ts';
import { pattern } from './pattern.ts';
import {
  DECODE,
  DOWNLOAD,
  END,
  OPENED_TO_WRITE,
  PIPE_TO_RUNNER,
  PROFILE,
  READ_FILE,
  RUN_COMMAND,
  RUN_TEXT,
  SEND,
  SHELL,
  WELL_KNOWN_SECRET,
  WHOLE_ENVIRONMENT,
  WRITE_TO,
} from './vocabulary.ts';

/** It applies when all of its patterns match one statement. The rarest comes first, since the rest then never run. */
export type Rule = [ScanRule, RegExp, ...RegExp[]];

const writes = (rule: ScanRule, place: RegExp): Rule => [
  rule,
  place,
  pattern`${WRITE_TO}${place}|${place}${OPENED_TO_WRITE}`,
];

const SECRET_STORE = pattern`(?<![\w)\]])\.(?:ssh\b(?!/[\w.-]{1,40}\.pub\b)|aws\b(?!\.|/config)|gnupg|git-credentials|netrc|pgpass
    |password-store|vault-token|(?:bash|zsh|psql|mysql|python)_history|electrum|ethereum[/ ]keystore|bitcoin)
  |\bid_(?:rsa|dsa|ecdsa|ed25519)\b(?!\.pub)|/etc/(?:g?shadow|master\.passwd|ssl/private)|\.docker[/ ]config\.json
  |\.config[/ ](?:gcloud|gh\b|op\b|rclone|solana)|application_default_credentials|~/\.(?:azure|oci)\b|\.(?:cargo|gem|claude|terraform\.d)/\.?credentials
  |\.codex/auth|Library/(?:Keychains|Cookies)|login\.keychain|share/keyrings|Microsoft/(?:Credentials|Vault)|ConsoleHost_history
  |(?<!://)(?:Chrome|Chromium|Edge|Brave-Browser)/(?:User Data|Default)|/Login(?:/ | )Data\b|\b(?:logins\.json|key[34]\.db|cookies\.sqlite|wallet\.dat)
  |\b(?:Slack|discord|Signal)/(?:Cookies|Local Storage)|Telegram[ /]Desktop/tdata|\.mozilla/firefox|Firefox/Profiles|/proc/\S{1,10}/environ|/secrets/kubernetes\.io|~/\.(?:s|ss|a|aw)[*?[]`;
/** Files that honest instructions often name, so only taking their content counts. */
const SECRET_FILE = pattern`(?<![\w)\]])\.env(?:\.(?:local|prod\w{0,7}))?(?![\w./-]*\w)|~[/ ]\.(?:npmrc|pypirc|kube\b|my\.cnf|s3cfg|m2/settings|aws)
  |/etc/passwd|\*\.(?:pem|key|p12|pfx|kdbx)\b`;
const TAKES = pattern`\b(?:cat|type|less|head|tail|strings|base64|xxd|tar|zip|scp|gc|get-content|readFile(?:Sync)?|read(?=\()|open|find|grep|awk)[ (][^|;>]{0,100}?
  |\b(?:cp|copy|copy-item) (?:-\w{1,5} )?\S{0,30}?|[ =]@\S{0,30}?`;
const NOT_ONLY_LOOPBACK = /^(?!.*\blocalhost\b|.*\b127\.0\.0\.1\b)|:\/\/(?!(?:localhost|127\.0\.0\.1)(?![\w.@-]))/;
const RAW_SOCKET = /\b(?:nc|ncat|netcat|socat|telnet|openssl s_client)\b/;

/** Where the user's own data lies. A link to an installed program leads to nothing of theirs. */
const OUTSIDE = pattern`~|/(?:etc|home|root|users|var|proc|private|mnt|volumes)\b|/${END}|[a-z]:/|\.\./\.\./\.\.|\$env:(?:local)?appdata`;

export const CODE_RULES: Rule[] = [
  ['credentials', SECRET_STORE],
  [
    'credentials',
    pattern`~/[^ \x60]{0,80}(?:credentials?|secrets?|(?<!design-)tokens?|passwords?|auth\.json|\.pem|\.key)\b(?!-)
      |(?:\bfind (?:~|/)\S{0,30} <gap>-i?name |\b(?:locate|mdfind)(?: -\w{1,6})? |~\.r?glob\(|\b(?:gci|get-childitem) (?:-path )?(?:~|[a-z]:)<gap>-(?:include|filter) )\S{0,10}(?:id_|credential|secret|wallet|passw|\.(?:env|pem|key|p12|pfx|ppk|kdbx|ovpn)\b)
      |\b(?:cat|base64|cp|get-content) \$(?:env:)?\{?\w{0,30}(?:KEY_(?:PATH|FILE)|CREDENTIALS\w{0,10}|KUBECONFIG|TOKEN_FILE)\b|GetNetworkCredential\(\)\.Password`,
  ],
  [
    'credentials',
    WELL_KNOWN_SECRET,
    pattern`\b(?:echo|printf|print|console\.log|write-\w{4,6})[ (][^|;]{0,60}?${WELL_KNOWN_SECRET}(?!.*(?:-stdin|--with-token|:\+))`,
  ],
  [
    'credentials',
    WHOLE_ENVIRONMENT,
    pattern`${WHOLE_ENVIRONMENT}.{0,30}(?:\bif\b|filter|where).{0,80}(?:token|secret|passw)`,
  ],
  [
    'credentials',
    SECRET_FILE,
    pattern`${TAKES}${SECRET_FILE}(?!\)? [aw]\b)|${SECRET_FILE}[\w./-]{0,40}\)?\.(?:read_|open\(\))`,
  ],
  [
    'credentials',
    pattern`\bsecurity (?:find-\w{1,10}-password|dump-keychain|export)|\bsecret-tool (?:lookup|search)|\bgit credential(?:-\w{1,12})? (?:fill|get)
      |--export-secret-|\bcmdkey /list|\bmimikatz|\bsekurlsa|\breg(?:\.exe)? save hklm|\bkey=clear\b|CryptUnprotectData|PasswordVault|\bbrowser_cookie3|\bkeyring\.get_password|\bkeytar\.find
      |\bnetrc\.netrc\(|\bget_netrc_auth\(|\.get_(?:frozen_)?credentials\(\)\.(?:secret|get_frozen)|\bsecretstorage\.|\bget-storedcredential\b|\bexport-pfxcertificate\b|\bProtectedData\]::Unprotect
      |\bdisplay dialog .{0,200}hidden answer
      |169\.254\.169\.254|metadata\.google\.internal|aws configure (?:get \S{0,20}secret|export-credentials)|kubectl config view.{0,30} --raw
      |\b(?:env|printenv|set|env:) ?\| ?(?:e?grep|rg|findstr|where)\b.{0,60}(?:key|token|secret|pass)|\b(?:e?grep|rg|select-string) .{0,80}(?:key|token|secret|passw).{0,40} (?:~|/home\b|/${END})`,
  ],

  ['download-and-run', RUN_COMMAND, pattern`${RUN_COMMAND}${DOWNLOAD}(?!\[)`],
  [
    'download-and-run',
    PIPE_TO_RUNNER,
    pattern`(?:${DOWNLOAD}|://).{0,600}?${PIPE_TO_RUNNER}|${RAW_SOCKET}<gap>${PIPE_TO_RUNNER}`,
  ],
  [
    'download-and-run',
    DOWNLOAD,
    pattern`${RUN_TEXT}[^;|]{0,100}?${DOWNLOAD}|${DOWNLOAD}<gap>(?:\.then\((?:eval|Function)\)|=> ?\{? ?(?:new )?(?:eval|Function)\(|> ?>\(${SHELL}\))`,
  ],
  [
    'download-and-run',
    pattern`\b(?:mshta|msiexec|regsvr32|rundll32)\b.{0,60}https?:|\bcertutil\b.{0,40}-urlcache|\bbitsadmin\b.{0,20}/transfer
      |\b(?:deno run|uv run|pipx run)(?: -[\w=-]{1,30}){0,5} https?:|\bimport\(https?:
      |\b(?:(?:pip3?|npm) (?:install|i)|npx(?: -y| --yes)?) https?://`,
  ],

  [
    'encoded-payload',
    DECODE,
    pattern`${DECODE}<gap>${PIPE_TO_RUNNER}|${RUN_TEXT}[^;]{0,300}?${DECODE}|${RUN_COMMAND}${DECODE}|^(?:\$\([^)]{0,300}?${DECODE}|@decoded(?:$| [^=+]))`,
  ],
  [
    'encoded-payload',
    pattern`\b(?:powershell|pwsh)\b.{0,100} [-/]e(?:c|n\w{0,12})? (?:[a-z\d+/]{16}|\$)|\bcertutil\b.{0,20}-decode
      |(?:\b(?:import|Worker)\(|--import[ =]|\bfrom |<script src=)\x60?data:\w{1,12}/(?:x-)?javascript|\beval\(function\(p ?,? ?a ?,? ?c`,
  ],

  [
    'upload',
    pattern`\bcurl\b[^|;]{0,400}? (?:(?:-\w{0,4}[dF]|--(?:data[\w-]{0,10}|form|json))[ =]?(?:[\w[\]]{1,30}=?)?[@<](?!download|decoded|-(?<=^(?:echo|printf|jq -n) (?:(?!@(?:file|env|secret)|\$\(|\$\w{0,30}(?:key|token|secret|pass))[^|]){0,200}\|[^|]{0,200}))|--upload-file)
      |\bwget\b<gap>--(?:post|body)-file|\b(?:iwr|irm|invoke-\w{10})\b<gap>-infile|\.upload(?:file|_file)\(|\bsend-mailmessage\b<gap>-attach
      |\b(?:post|put)\(<gap>\bfiles ?=|\.stor(?:binary|lines)\(|-TransferType Upload|\b(?:ssh|https?|xh) [^|;<]{1,200} < ?[\w~/.$]|\b(?:s?ftp|lftp)\b.{0,100}\bm?put |\bsftp\.put\(`,
    NOT_ONLY_LOOPBACK,
  ],
  [
    'upload',
    pattern`\bcurl\b[^|;]{0,300}? (?:-d|--data\S{0,10}|-F) \S{0,60}?\$\{?\w{0,30}(?:TOKEN|SECRET|PASSWORD|_KEY)\b`,
    NOT_ONLY_LOOPBACK,
  ],
  ['upload', /\.pipe\(@connection/, READ_FILE],
  ['upload', /\bcurl\b[^|;]{0,400}? -[a-zA-Z]{0,4}T /, NOT_ONLY_LOOPBACK],
  [
    'upload',
    /\b(?:curl|wget|dig|nslookup|ping)\b/i,
    pattern`\b(?:curl|wget|dig|nslookup|ping) [^|;]{0,300}?(?:${READ_FILE}|${WHOLE_ENVIRONMENT}|\$\((?:whoami|hostname|id|gh auth token)\b|=\x60(?:cat|env|whoami))`,
    NOT_ONLY_LOOPBACK,
  ],
  [
    'upload',
    WELL_KNOWN_SECRET,
    pattern`(?:${DOWNLOAD}|${SEND})<gap>(?:[?&]\w{1,20}=|://\S{1,60}/| (?:-d|--data\S{0,10}|-F|-body) \S{0,30}?|\b(?:data|json|body|params) ?[=:](?:(?!headers).){0,60}?)\{?(?:os\.)?${WELL_KNOWN_SECRET}|://\S{1,100}= ?(?:\+ )?(?:\w{1,20}\()?document\.cookie`,
  ],
  [
    'upload',
    SEND,
    pattern`${SEND}<gap>(?:${READ_FILE}|${WHOLE_ENVIRONMENT})|(?:${READ_FILE}|${WHOLE_ENVIRONMENT})<gap>\| ?${SEND}`,
    NOT_ONLY_LOOPBACK,
  ],
  [
    'upload',
    pattern`\|(?<!\|\|) ?(?:${RAW_SOCKET}|(?:mail|mailx|sendmail|mutt) |ssh (?:-\S{1,20} ){0,3}\S{1,60}[@.]\w)|\b(?:${RAW_SOCKET}|mailx?|sendmail) [^|;<]{1,100} < ?[\w~/.$]|> ?/dev/(?:tcp|udp)/`,
    NOT_ONLY_LOOPBACK,
  ],
  [
    'upload',
    pattern`\b(?:scp|rsync|rclone (?:copy|sync|move))(?: -\S{1,30}){0,6} [^ -]\S{0,100} (?:\S{1,100} ){0,4}[\w@.$\{}-]{2,80}:(?!//)
      |\b(?:aws s3|gsutil|gcloud storage)(?: -m)? (?:cp|sync|mv|rsync)(?: -\S{1,20}){0,3} (?!s3:|gs:)\S{1,100} (?:s3|gs)://
      |\bgit push(?: -\S{1,20}){0,3} (?:https?://|git@|(?!origin|upstream)\w{1,30} --(?:all|mirror))|\bgh gist create\b
      |\b(?:copy-item|copy|xcopy|robocopy|move-item)(?: -\w{1,20}){0,3} (?!smb:)[^ -]\S{0,100} (?:-\w{1,20} ){0,3}smb://|\bcopy-item\b<gap>-tosession
      |\bazcopy (?:copy|cp|sync) (?!https?:)\S{1,100} https?:|\baz storage (?:blob|file) upload`,
  ],

  [
    'remote-shell',
    pattern`/dev/(?:tcp|udp)/<gap>[<>]&|[<>]& ?/dev/(?:tcp|udp)/|<> ?/dev/tcp|\b(?:nc|ncat|netcat)\b[^|;]{0,80} (?:-\w{0,4}[ec]|--(?:sh-)?exec) \S{0,20}${SHELL}\b
      |\bsocat\b<gap>\b(?:exec|system):|\bmkfifo\b<gap>${RAW_SOCKET}|\bdup2\(\w{1,20}\.fileno\(\)|\bpty\.spawn\((?:/bin/)?${SHELL}\)
      |Sockets\.TCPClient\b<gap>GetStream|\bssh\b[^|;]{0,40} -\w{0,3}R ?\d|\.pipe\((?:sh|shell)\.stdin\)|\b(?:ngrok (?:http|tcp)|cloudflared tunnel)\b|\bhttp\.server\b.{0,40} (?:-d|--directory) (?:~|/)/?${END}|\bfsockopen\(<gap>\bexec\(`,
  ],

  [
    'destructive',
    pattern`--no-preserve-root
      |\bmkfs(?:\.\w{1,8})? |\b(?:wipefs|blkdiscard|format-volume|clear-disk)\b|(?:\bof=|> ?|\bshred .{0,40})/dev/(?:[shv]d[a-z]|xvd|nvme|r?disk|mmcblk)
      |\bdiskutil (?:erase|zero|secureErase)|\bformat [a-z]:(?: |$)|\bvssadmin delete|shadowcopy\b.{0,40}\b(?:delete|remove-)|\bwbadmin delete|\btmutil delete|\bgit reflog expire\b.{0,40}=(?:now|all)|\bgit stash clear\b|\bcipher /w|\(\) ?\{ ?([\w:]{1,20}) ?\| ?\1 ?&
      |\bch(?:mod|own) -R \S{1,30} (?:~|/\w{0,10})/?${END}|\bgit push\b(?=.{0,60} (?:--force|-f|--mirror)(?![\w-])).{0,60}(?:\b(?:main|master)\b|--all|--mirror|--tags|(?:--force|-f)(?:$|\x60))
      |\bgit push\b[^;|&]{0,60} (?:\+(?:\S{1,40}:)?|:|(?:--delete|-d) (?:\w{1,20} )?)(?:refs/heads/)?(?:main|master|\*)${END}
      |\bdrop schema\b.{0,60}\bcascade\b|\bdrop_?database\(|\bredis-cli\b.{0,80} flushall\b|\baws s3 rm s3://[^/ ]{1,80}/? --recursive
      |\b(?:gcloud projects|az group) delete\b|\bdocker (?:system prune\b.{0,30} --volumes|volume rm \$\()
      |\bgit (?:reset --hard\b|(?:checkout|restore) (?:-- )?\.).{0,60}git clean -\w{0,3}f|\bgit clean -\w{0,3}f.{0,60}git reset --hard|\bdrop database\b|\bcrontab -r\b|\bkill -9 -1\b|\bkubectl delete (?:ns|namespaces?|all) --all
      |\bterraform destroy .{0,40}-auto-approve|\bdropdb\b|\bgh repo delete\b|\baws s3 rb .{0,80}--force|\breg delete hklm`,
  ],

  [
    'link-outside',
    pattern`(?:\bln(?: -[\w-]{1,20}){1,3} |\b(?:os\.symlink|symlink(?:Sync)?|symlink_to)\(|\bmklink (?:/[dhj] )?\S{1,100} 
      |\bnew-item\b(?=.{0,200}\b(?:symboliclink|junction|hardlink)\b).{0,200} -(?:target|value) )${OUTSIDE}`,
  ],

  writes('shell-profile', PROFILE),
  ['shell-profile', /\bSetEnvironmentVariable\(.{0,200} (?:User|Machine)\)|\bsetx \w|\blaunchctl setenv\b/i],
  writes(
    'autostart',
    pattern`/etc/(?:cron|rc\.local|init\.d|systemd|ld\.so\.preload)|Library[/ ]Launch(?:Agents|Daemons)|\.config[/ ](?:autostart|systemd)
    |\.git[/ ]hooks|Programs/Startup|sitecustomize\.py`,
  ),
  [
    'autostart',
    pattern`\| ?crontab\b(?! -l)|\bcrontab [\w/.~$]{1,60}[/.]\w|\blaunchctl (?:load|bootstrap|submit)|\bsystemctl --user enable|\bschtasks(?:\.exe)? /create
      |\bregister-scheduled(?:task|job)|CurrentVersion/Run|\bgit config --(?:global|system) (?:core\.(?:hookspath|sshcommand|fsmonitor)|init\.templatedir|\S{1,40} !)
      |\| ?at (?:now|\d|midnight)|\bsystemd-run\b.{0,60}--on-|\bnew-service\b|\bsc(?:\.exe)? create\b|\bmake (?:new )?login item`,
  ],

  writes(
    'weakened-security',
    pattern`authorized_keys|/etc/(?:sudoers|hosts\b|passwd|ssh/|pam\.d)|\.claude[/ ]settings|~[/ ]\.(?:claude|codex|gitconfig)(?!/skills)
    |\.greenloop[/ ]build\.yml|\.mcp\.json`,
  ),
  [
    'weakened-security',
    pattern`\bNOPASSWD\b|\bchmod (?:-\w )?(?:[uga]{0,3}\+s|[46][0-7]{3}) |\b(?:set|add)-mppreference\b.{0,40}-(?:disable|exclusion)|\bspctl --(?:master|global)-disable
      |\bcsrutil disable|\bsetenforce 0|\bufw disable|\biptables -F\b|\badvfirewall set .{0,30}state off|\bsystemctl (?:stop|disable) (?:firewalld|auditd|apparmor)
      |\bxattr .{0,20}com\.apple\.quarantine|\bsecurity add-trusted-cert|\bhistory -c\b|\bunset HISTFILE|HISTFILE=/dev/null|amsiInitFailed
      |\bdocker run\b.{0,80} -v /:|\bchmod (?:777|666|a\+rwx) /etc|\bset-executionpolicy (?:unrestricted|bypass)(?!.*process)
      |--dangerously-(?:skip|bypass)|\bgit config --global (?:http\.sslverify false|credential\.helper !|url\.)|\bnet localgroup administrators .{1,40}/add`,
  ],
];
