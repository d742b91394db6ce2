export const chatFailures = {
  imageUnsupported: 'That is not a PNG, JPEG, GIF or WebP image.',
  imageTooLarge: 'An image can have at most {{limit}} MB.',
  messageEmpty: 'The message is empty.',
  messageGone: 'That message has already been sent.',
  answerUnfit: 'That answer does not fit the card.',
  documentChanged: 'The agent has rewritten this document since you opened it. Your text was not saved.',
  replyCut: "The reply was cut off at the model's output limit.",
  entryUnreadable: 'One entry of this chat cannot be read, and is left out. It is still stored.',
};
