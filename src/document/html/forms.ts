import type { SearchForm } from '../document.js';
import { Attribute, type Attributes } from './attributes.js';

const NOT_A_SEARCH = /log-?[io]n|sign-?(?:in|up|on)|regist|subscri|newsletter|passw|delete|remove|cart|checkout/i;
const PERSONAL_FIELD = /mail|user|login|pass|phone|captcha/i;
const MOST_FORMS = 16;

interface Draft {
  action: string;
  textFields: string[];
  fields: SearchForm['fields'];
}

/** Finds the GET forms that have one text field and ask for nothing personal. */
export class SearchForms {
  readonly found: SearchForm[] = [];
  #draft: Draft | undefined;
  /** The open `<select>`, whose value is its selected option or else its first. */
  #choice: { name: string; field?: [string, string] } | undefined;

  openForm(attributes: Attributes): void {
    this.closeForm();
    const action = attributes.text(Attribute.action).trim();
    const names = `${action} ${attributes.raw(Attribute.id)} ${attributes.raw(Attribute.name)}`;
    const isGet = ['', 'get'].includes(attributes.keyword(Attribute.method));
    if (isGet && !NOT_A_SEARCH.test(names) && !/^(?:javascript|mailto):/i.test(action)) {
      this.#draft = { action, textFields: [], fields: [] };
    }
  }

  addControl(tag: string, attributes: Attributes): void {
    const draft = this.#draft;
    if (!draft) return;
    const name = attributes.has(Attribute.disabled) ? '' : attributes.text(Attribute.name);
    const value = attributes.text(Attribute.value);
    const type = tag === 'input' ? attributes.keyword(Attribute.type) || 'text' : tag;
    if (['password', 'email', 'tel', 'file', 'textarea'].includes(type)) this.#draft = undefined;
    else if (type === 'select') this.#choice = name === '' ? undefined : { name };
    else if (type === 'option') this.#addOption(draft, value, attributes.has(Attribute.selected));
    else if (name === '') return;
    else if (type === 'text' || type === 'search') draft.textFields.push(name);
    else if (type === 'hidden') draft.fields.push([name, value]);
    else if (attributes.has(Attribute.checked)) draft.fields.push([name, value || 'on']);
  }

  closeForm(): void {
    const draft = this.#draft;
    this.#draft = this.#choice = undefined;
    if (draft?.textFields.length !== 1 || this.found.length >= MOST_FORMS) return;
    const { action, fields } = draft;
    const [name] = draft.textFields;
    const isKnown = this.found.some((form) => form.action === action && form.name === name);
    if (!isKnown && !PERSONAL_FIELD.test(name)) this.found.push({ action, name, fields });
  }

  #addOption(draft: Draft, value: string, selected: boolean): void {
    const choice = this.#choice;
    if (!choice) return;
    if (!choice.field) {
      choice.field = [choice.name, value];
      draft.fields.push(choice.field);
    } else if (selected) choice.field[1] = value;
  }
}
