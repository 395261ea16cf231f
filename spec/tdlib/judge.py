"""Reads messages as lines of JSON, and writes TDLib's verdict on each. It opens no client, so nothing goes online."""
import ctypes
import glob
import json
import sys

tdlib = ctypes.CDLL(glob.glob('/usr/lib/*/libtdjson.so.*')[0])
tdlib.td_execute.restype = ctypes.c_char_p

LIVE = {'textEntityTypeMention', 'textEntityTypeBotCommand'}
# Telegram drops what it finds wherever that touches one of these.
INERT = {'code', 'pre', 'text_link'}
NAMES = {'text_link': 'TextUrl', 'blockquote': 'BlockQuote'}


def ask(method, **parameters):
    return json.loads(tdlib.td_execute(json.dumps({'@type': method, **parameters}).encode()))


def utf16(text, start=0, end=None):
    return text.encode('utf-16-le')[2 * start : None if end is None else 2 * end].decode('utf-16-le')


def length(text):
    return len(text.encode('utf-16-le')) // 2


def to_tdlib(entity):
    name = 'PreCode' if 'language' in entity else NAMES.get(entity['type'], entity['type'].title())
    details = {key: entity[key] for key in ('url', 'language') if key in entity}
    return {'offset': entity['offset'], 'length': entity['length'], 'type': {'@type': f'textEntityType{name}', **details}}


def cleaned(text):
    """The text without the characters that Telegram takes out. As code, none of it is read as Markdown."""
    padded = f'.{text}.'
    code = to_tdlib({'type': 'pre', 'offset': 0, 'length': length(padded)})
    return ask('parseMarkdown', text={'text': padded, 'entities': [code]})['text'][1:-1]


def judge(text, entities=()):
    answer = ask('getMarkdownText', text={'text': text, 'entities': [to_tdlib(entity) for entity in entities]})
    if answer['@type'] == 'error':
        return {'refusal': answer['message'], 'live': [], 'guarded': 0}
    clean = cleaned(text)
    moved = lambda offset: offset if clean == text else length(cleaned(utf16(text, 0, offset)))
    guards = [(moved(e['offset']), moved(e['offset'] + e['length'])) for e in entities if e['type'] in INERT]
    found = ask('getTextEntities', text=clean)['entities']
    ranges = [(e['offset'], e['offset'] + e['length']) for e in found if e['type']['@type'] in LIVE]
    live = [utf16(clean, start, end) for start, end in ranges if not any(a < end and start < b for a, b in guards)]
    return {'live': live, 'guarded': len(ranges) - len(live)}


ask('setLogVerbosityLevel', new_verbosity_level=0)
for line in sys.stdin:
    print(json.dumps(judge(**json.loads(line))))
