/** The part of tree-sitter's node that the shell reader uses. */
export interface ShellNode {
  readonly type: string;
  readonly text: string;
  readonly startIndex: number;
  readonly endIndex: number;
  readonly children: ShellNode[];
  readonly namedChildren: ShellNode[];
  childForFieldName(field: string): ShellNode | null;
  childrenForFieldName(field: string): ShellNode[];
  descendantsOfType(type: string): ShellNode[];
}

/** A node that was made without the grammar. */
export class PlainNode implements ShellNode {
  type: string;
  readonly startIndex: number;
  endIndex: number;
  /** What it is to its parent. */
  field = "";
  /** False for a keyword or an operator. */
  isNamed = true;
  readonly children: PlainNode[] = [];
  private readonly source: string;

  constructor(source: string, type: string, startIndex: number) {
    this.source = source;
    this.type = type;
    this.startIndex = startIndex;
    this.endIndex = startIndex;
  }

  /** Appends a child, and grows to hold it. */
  add(child: PlainNode, field = ""): this {
    child.field = field;
    this.children.push(child);
    this.endIndex = child.endIndex;
    return this;
  }

  get text(): string {
    return this.source.slice(this.startIndex, this.endIndex);
  }

  get namedChildren(): PlainNode[] {
    return this.children.filter((child) => child.isNamed);
  }

  childForFieldName(field: string): PlainNode | null {
    return this.children.find((child) => child.field === field) ?? null;
  }

  childrenForFieldName(field: string): PlainNode[] {
    return this.children.filter((child) => child.field === field);
  }

  descendantsOfType(type: string, found: PlainNode[] = []): PlainNode[] {
    if (this.type === type) found.push(this);
    for (const child of this.children) child.descendantsOfType(type, found);
    return found;
  }
}
