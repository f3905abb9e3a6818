import js from '@eslint/js';

const markup = ['innerHTML', 'outerHTML', 'insertAdjacentHTML', 'setHTMLUnsafe', 'createContextualFragment', 'srcdoc'];

// Paths are relative to internal/logs/viewer, where `run` starts ESLint.
export default [
  js.configs.recommended,
  {
    rules: {
      'no-undef': 'off', // tsc checks names
      eqeqeq: 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      'no-eval': 'error',
    },
  },
  {
    files: ['web/*.js'],
    rules: {
      'no-console': 'error',
      'no-restricted-properties': ['error', ...markup.map((property) => ({ property, message: 'Names must stay text.' }))],
    },
  },
  {
    files: ['web/*.js'],
    ignores: ['web/request.js'],
    rules: {
      'no-restricted-globals': ['error',
        ...['fetch', 'EventSource', 'WebSocket', 'XMLHttpRequest'].map((name) => ({ name, message: 'Use request.js.' }))],
    },
  },
];
