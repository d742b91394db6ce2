export const skillFailures = {
  skillUnreadable: '{{file}} cannot be read as text of up to 1 MB.',
  skillFrontMatterMissing: '{{file}} must open with front matter: a name and a description between two “---” lines.',
  skillFrontMatterBroken: 'The front matter of {{file}} cannot be read: {{detail}}',
  skillDescriptionMissing: '{{file}} has no description. Add a “description:” line that says when to use the skill.',
  skillLinkRefused:
    '{{file}} is a link that leads outside the project or to a protected file. Copy the skill in, or keep it among your own.',
  skillNameTaken: '{{file}} is not used, because {{other}} has the same name.',
  skillGone: 'The skill “{{name}}” was picked for this chat but cannot be loaded. The chat goes on without it.',
} as const;
