import { byLabel, byPlaceholder, byRole, byTestId } from '../../selectors.mjs';
import { field, layout } from '../layout.mjs';

const COMMENTS = [
  ['Mira Holt', 'The invoice shows last year’s address.'],
  ['Omar Said', 'I can reproduce this on the PDF only.'],
  ['Pia Lund', 'A fix is ready for review.'],
];
const comment = (
  [author, text],
  index,
) => `<li class="panel comment" id="comment-${901 + index}"><h3 class="comment-author">${author}</h3>
<p class="comment-body" is="body-${index}">${text}</p>
<div class="button-row"><a class="reply-link" href="#" is="reply-${index}">Reply</a><a class="report-link" href="#">Report</a></div></li>`;
const tab = (text) =>
  `<button class="btn tab-button" role="tab" id="tab-${text.toLowerCase()}" is="${text.toLowerCase()}">${text}</button>`;

/** Tabs, icon buttons, and a thread whose links have no address of their own. */
export const ticket = {
  html: layout({
    title: 'Wrong address on invoices',
    menu: ['Tickets', 'Customers', 'Reports'],
    content: `<div class="button-row ticket-tools"><span class="status-badge" data-testid="ticket-status" is="status">Open</span>
<button class="btn watch-button" aria-label="Watch" is="watch">☆</button><button class="btn print-button" aria-label="Print">⎙</button>
${field('assignee', 'Assignee', '<select id="assignee" name="assignee_id" is="assignee"><option>Nobody</option><option>Pia Lund</option></select>')}
${field('priority', 'Priority', '<select id="priority" name="priority"><option>Normal</option><option>Urgent</option></select>')}</div>
<div class="button-row tab-list" role="tablist">${['Conversation', 'Attachments', 'History'].map(tab).join('')}</div>
<ul class="comment-list">${COMMENTS.map(comment).join('')}</ul>
<form class="panel composer" id="composer"><textarea id="comment-text" placeholder="Write a comment" is="text"></textarea>
<div class="button-row"><button type="button" class="btn close-ticket" data-testid="close-ticket" is="close">Close ticket</button>
<button type="submit" class="btn btn-primary send-comment" is="send">Send</button></div></form>`,
  }),
  targets: {
    status: ['to.have.text', 'span.status-badge', byTestId('ticket-status'), '.ticket-tools > span'],
    watch: ['click', '.ticket-tools > button.watch-button', byLabel('Watch')],
    assignee: ['selectOption', '#assignee', '[name="assignee_id"]', byLabel('Assignee')],
    attachments: ['click', '#tab-attachments', byRole('tab', 'Attachments'), '.tab-list > button:text("Attachments")'],
    'body-2': ['to.have.text', '#comment-903 .comment-body', 'li:has-text("Pia Lund") > p'],
    'reply-1': ['click', '#comment-902 a.reply-link', `li:has-text("Omar Said") >> ${byRole('link', 'Reply')}`],
    text: ['fill', '#comment-text', byPlaceholder('Write a comment'), '.composer > textarea'],
    close: ['click', 'button.close-ticket', byTestId('close-ticket'), byRole('button', 'Close ticket')],
    send: ['click', '#composer .send-comment', byRole('button', 'Send'), '#composer > div > button[type="submit"]'],
  },
  rewordings: {
    Watch: 'Follow',
    Assignee: 'Owner',
    Attachments: 'Files',
    Reply: 'Respond',
    'Write a comment': 'Type your message',
    'Close ticket': 'Mark as resolved',
    Send: 'Post comment',
  },
};
