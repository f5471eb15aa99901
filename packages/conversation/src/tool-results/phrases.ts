/** `errorCode`, `ERROR_CODE` and `error-code` are all "error code". */
export const toWords = (code: string): string =>
  code
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .replace(/[\s._-]+/g, ' ')
    .trim()
    .toLowerCase();

/** Finds any of these as whole words. */
export const anyPhrase = (...phrases: readonly string[]): RegExp => new RegExp(`\\b(?:${phrases.join('|')})\\b`);

const BE = '(?:(?:is|are|was|were|has|have|had|been|got|currently|temporarily|now|still|being) ){0,3}';
const COULD_NOT = "(?:could ?not|couldn't|can ?not|can't|unable to|not able to|n't able to|failed to)";
const ERROR_WORD = 'error|err|fatal|exception|failure|failed|fail|erreur|fehler|erro|errore';
const MACHINERY =
  'system|service|server|database|db|api|backend|endpoint|gateway|(?:payment|sms|email|model) provider|upstream|webhook|tool|crm';

/** The call itself went wrong, whatever the tool is for. */
export const CALL_FAULT = new RegExp(
  [
    `^(?:mcp )?(?:${ERROR_WORD})(?:$| ?[:=-]| \\d| (?:code(?=:| \\d+$)|to|while|when|during|in|from|with|at|on|after|al|\\w+ing)\\b)`,
    `^(?:(?:i|we|i'm|we're) )?${BE}${COULD_NOT}\\b(?! find)(?<!^we can(?: ?not|'t))`,
    `^(?:the |this )?(?:request|call|query|lookup|search|operation|connection|validation|authentication) ${BE}(?:failed|aborted|interrupted|rejected|blocked)\\b`,
    '^(?:timeout|unauthori[sz]ed|unauthenticated|forbidden|aborted|oops|bad request)(?:$|:| of| after| while| waiting)',
    '^[45]\\d\\d:? (?:bad|unauth|forbidden|not |method|conflict|gone|unprocessable|too many|internal|service|gateway|client|server|request|payment req)',
    '^(?:invalid|missing|malformed)\\b',
    '^(?:method not allowed|not acceptable|(?:payload|content) too large|unprocessable (?:entity|content)|unsupported media type)$',
    '^(?:no se pudo|impossible de|não foi possível)|fehlgeschlagen|^(?:错误|エラー)|失败|失敗',
    anyPhrase(
      '(?:error|exception|problem) (?:has )?occurred',
      '(?:encountered|got|returned|threw|raised|hit|there was|ran into|with) an? (?:\\w+ )?(?:error|exception|problem|issue)',
      `(?:${MACHINERY}|internal|network|connection|unexpected|unknown|validation|authentication|http|timeout|technical) (?:error|failure|exception)`,
      `(?:${MACHINERY}|function|execution|fetch)(?: call| request)? ${BE}(?:failed|down|unavailable|offline|unreachable|not (?:available|responding|configured|approved)|did not respond)`,
      `(?:tool|function|operation|execution)(?: call)? ${BE}(?:cancell?ed|abandoned|aborted|interrupted)`,
      `no (?:response|reply|answer) from (?:the )?(?:\\w+ )?(?:${MACHINERY})`,
      '(?:http(?:/[\\d.]{1,3})?|status code|response code|with status|returned status)[ :=]{1,3}[45]\\d\\d',
      '^(?:status|code)[ :=]{1,3}[45]\\d\\d',
      `(?:${MACHINERY}) (?:returned|responded with) (?:an? )?[45]\\d\\d|(?:received|got) (?:an? )?[45]\\d\\d(?= from|$)`,
      'context cancell?ed|deadlock|broken pipe|out of memory|no route to host|index out of range|division by zero|call stack',
      'object (?:has no attribute|is not (?:subscriptable|iterable|callable))|(?:raised|threw) \\w{1,40}(?:error|exception)',
      "(?:insufficient|(?:not|n't) have) (?:permissions?|privileges)",
      'something went wrong|timed[ -]out|(?:request|connection|gateway|read|query) timeout|bad gateway|socket hang up',
      '(?:deadline|quota|rate limit|retries|timeout) (?:exceeded|reached)|rate limit(?:ed| hit)|too many requests',
      'connection (?:refused|reset|closed|lost)|(?:permission|access) denied|not authori[sz]ed|token (?:has |is )?(?:expired|invalid)|bad credentials',
      'technical (?:difficult\\w+|issues?|problems?)|having trouble|not implemented',
      'cannot read propert\\w+|is not a function|is not defined|unexpected (?:token|end of)|sqlstate|(?:unique|integrity|key) constraint',
      `(?:success|ok)[:=] ?false|not authenticated|(?:denied|interrupted|rejected) (?:the|this) tool|^tool \\S+ ${BE}not available`,
    ).source,
  ].join('|'),
);

/** What a result speaks of when it is about the software. "Your service" is the caller's. */
export const MACHINE_PART = anyPhrase(
  `(?<!your )(?:${MACHINERY}|job|task|session|feature)`,
  'handler|function|workflow|scenario|worker|query|lookup|socket|proxy|tunnel|connection pool|cache|network|integration',
  'ssl|tls|dns|quota|circuit breaker|step(?= \\d+ failed)|^(?:get|fetch|find|list)(?=(?: \\w+){1,2} failed)',
);

/** Bad news of a machine, though not of an order or an account. */
export const SETBACK = anyPhrase(
  'stopped|killed|terminated|down|offline|threw|broken?|slow|issues?|misconfigured|breaker is open|no output',
  '(?:query|lookup|workflow) (?:was )?cancell?ed|^(?:session|socket) closed',
);

/** What was asked for did not happen. From a lookup, this may be the news. */
export const REFUSAL = anyPhrase(
  "failed|declined|denied|rejected|refused|unsuccessful|not successful|bounced|undeliver\\w+|could ?not|couldn't|unable",
  "(?:not|wasn't|weren't) able|(?:did not|didn't) (?:go through|work|succeed|complete)",
);

/** Why a thing cannot be done, or else why it was cancelled. */
export const OBSTACLE = anyPhrase(
  'insufficient|invalid|incorrect|expired|ineligible|unavailable|exceeds|out of stock|sold out|too late|limit (?:reached|exceeded)',
  "(?:not|\\w+n't) (?:be )?(?:found|valid|available|eligible|allowed|permitted|possible|enough|exist|match|recogni[sz]ed|supported)",
  'no (?:longer (?:available|valid)|such|availability|answer|permission)|fully booked|already taken|slot (?:is )?already booked',
  'no (?:\\w+ ){1,3}(?:found|available|left)|(?:nobody|no one) (?:answered|picked up|is available)|rolled back',
);

/** This also turns up in the small print of a success, as in "you will not be charged". */
export const NEGATION = anyPhrase(
  "can ?not|not|\\w+n't|never|nothing|^(?:no|zero|0|none)(?= .{0,40}(?:ed|sent|made|paid)\\b)",
);

/** Nothing here says that it failed, and few would write it of a plain success. */
export const MISGIVING = anyPhrase(
  'errors?|exceptions?|fail(?:s|ures?|ing)?|fault\\w*|timeout(?! (?:is|set))|problems?|trouble|an issue|glitch|outage|crash\\w*',
  'exhausted|(?:no|empty) (?:response|reply|result)|sorry|unfortunately|apolog\\w+|try (?:again|another|a different|later)|retry|contact support',
  'please (?:provide|specify|choose|select|pick|enter|ask|verify)|missing|required|requires|must|needs? (?:an?|the|to|more|approval)',
  'conflicts?|duplicate|already|taken|busy|is (?:full|closed|open|empty)|outside|past the|too \\w+|over (?:the )?limit|mismatch',
  'blocked|locked|frozen|suspended|disabled|inactive|on hold|aborted|skipped|ignored|interrupted|reversed|reverted|disconnected',
  'unexpected|unhandled|unknown|unsupported|unreachable|illegal|bad|wrong|violat\\w+|overloaded|maintenance|dry run',
  'snag|waitlist\\w*|waiting list|(?:for|under) (?:\\w+ )?review|(?:will|would|you) have to|would have|next available|gave up|said no',
  '(?:more|older|longer) than \\d+ days|(?:window|period|deadline) (?:has |is )?(?:closed|ended|passed|lapsed)|(?:call|line) dropped',
  '(?:booked|reserved|held) (?:by (?:someone|somebody|another)|for (?:staff|someone|another))',
  'partial(?:ly)? (?:success|complete)\\w*|incomplete|yet to|awaiting|once approved|only (?:be|allowed|available)|false',
);

export const NOT_FOUND = anyPhrase(
  "not (?:be )?found|(?:does not|doesn't) exist|no such|(?:could ?not|couldn't|can ?not|can't|unable to) find",
);

/** From a lookup, these are more likely about the looking than about what was found. */
export const LOOKUP_TROUBLE = anyPhrase(
  `${COULD_NOT} (?:be )?(?:retriev|fetch|load|connect|reach|access|read|get|look|check|quer|search|pars|authenticat|verif)\\w*`,
  '(?:lookup|search|check|query|sync|retrieval) (?:has |was )?(?:failed|unsuccessful)',
  "unreachable|offline|outage|maintenance (?:in progress|mode|window)|(?:down for|under) maintenance|(?:did not|didn't) (?:work|respond|answer)",
  '(?:session|login|key|credentials?) (?:has |have |is |was )?(?:expired|revoked)|authenticat\\w+|returned [45]\\d\\d|^please (?:verify|provide|specify)',
  'no (?:data|response|reply|result) (?:was )?(?:returned|received)|^no (?:response|reply)|empty response',
  'snag|something broke|throttled|unhandled|not (?:working|permitted)|(?:unknown|unexpected) (?:problem|issue)|erreur|fehler|nicht verfügbar|no disponible|indisponible',
  'temporarily|(?:unavailable|not available) (?:at the moment|right now|at this time)',
  '(?:error|exception)(?! .{0,20}(?:means|indicates))|try again|is required|field required|tool call|not valid|is invalid|malformed',
);

export const UNDER_WAY = anyPhrase(
  'in progress|still (?:running|processing|working)|please wait|^(?:pending|processing)',
);

export const DONE = anyPhrase(
  'ok|success|successful|successfully|succeeded|done|completed?|confirmed|approved|all set',
  'added|applied|booked|changed|charged|closed|created|deleted|filed|issued|logged|opened|paid|placed|processed',
  'recorded|refunded|removed|rescheduled|reserved|reset|resolved|saved|scheduled|sent|transferred|updated|verified',
);

/** Short of saying that it is done, these still say that all is well. */
export const REASSURANCE = anyPhrase(
  'fine|good|great|perfect|yes|thanks?|enjoy|see you|on (?:its|the) way|went through|will|is now|confirmation|reference',
  'accepted|received|submitted|queued|initiated|started|noted|delivered|connect(?:ed|ing)|forward(?:ed|ing)|is set|ready',
  '^(?:true|active|okay|ack|sure|goodbye|bye)|transferring|cancell?ing',
  'got it|made|found|set to|texted|emailed|notified|(?:total|number|id|code) is(?= \\S{0,20}\\d)',
);

export const CANCELLED = anyPhrase('cancell?ed|voided');

/** "No errors" and "0 failed". */
export const NO_FAULT = new RegExp(
  anyPhrase(
    '(?:no|without(?: any)?|zero|0|not any) (?:\\w+ )?(?:error|failure|exception|problem|issue|conflict|timeout)s?(?: or \\w+)?(?: (?:was|were))?(?: (?:found|occurred))?',
    '(?:none|nothing|zero|0)(?: \\w+)? (?:failed|declined|rejected)',
    '(?:errors|failures|(?<!^)error|(?:error|failure) count|failed \\w+|(?<!^)failed) ?[:=] ?(?:0|none|null|false)(?! ?\\w|\\.\\d)',
    '(?:error|problem|issue)s? (?:has been|have been|was|were|is now) (?:corrected|fixed|resolved|cleared)',
    "error[- ]free|(?:did not|didn't|has not|hasn't) fail(?:ed)?|(?:not|no(?: \\w+){1,3}) (?:required|needed)(?! \\w)",
  ).source,
  'g',
);
