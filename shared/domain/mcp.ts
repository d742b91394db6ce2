export interface McpServerView {
  name: string;
}
